#include "formats/pytorch/tar_checkpoint.h"

#include <algorithm>

#include "core/model/errors.h"
#include "core/text/display_text.h"
#include "formats/containers/packed_files.h"
#include "formats/pytorch/tensor_objects.h"

namespace netloupe::pytorch {

namespace {

/// A member of the archive, in which pickles and raw numbers take turns.
class MixedMember {
public:
    MixedMember(const ByteRange& bytes, const Progress& progress) : bytes_(bytes), progress_(progress) {}

    pickle::Pickle takePickle() {
        progress_.throwIfCancelled();
        pickle::Pickle pickle = pickle::unpickle(bytes_, {progress_.stop, {}});
        takeRange(pickle.size);
        return pickle;
    }

    ByteRange takeRange(std::uint64_t size) {
        ByteRange range = bytes_.slice(0, size, "a record of the checkpoint");
        bytes_ = bytes_.from(size);
        return range;
    }

    std::vector<std::int64_t> takeIntegers(std::size_t count) {
        std::vector<std::int64_t> numbers(count);
        takeRange(count * sizeof(std::int64_t)).read(0, std::as_writable_bytes(std::span(numbers)));
        return numbers;
    }

private:
    ByteRange bytes_;
    const Progress& progress_;
};

using ViewsByNumber = std::map<std::int64_t, StorageView>;

StorageView partOf(const ViewsByNumber& storages, std::int64_t number, std::int64_t offset) {
    const auto found = storages.find(number);
    if (found == storages.end()) {
        throw FormatError("the checkpoint names a storage that it does not hold");
    }
    StorageView part = found->second;
    part.offset = static_cast<std::int64_t>(static_cast<std::uint64_t>(part.offset) + offset);
    return part;
}

/// A count, then for each (number, device, class), its size and its elements. A list of views ends it.
ViewsByNumber readStorageList(MixedMember member, Storages& storages) {
    ViewsByNumber views;
    for (std::int64_t left = member.takePickle().root->integer; left > 0; --left) {
        const pickle::Pickle header = member.takePickle();
        const std::int64_t number = header.root->item(0).integer;
        const StorageView whole{
            std::to_string(number), dtypeCalled(header.root->item(2).shortClassName()), 0, member.takeIntegers(1), {1}};
        storages.add(whole.key, member.takeRange(std::min<std::uint64_t>(whole.shape[0], maxElementCount) *
                                                 storedWidthOf(whole.dtype)));
        views[number] = whole;
    }
    const pickle::Pickle parts = member.takePickle();
    for (const pickle::Object* part : parts.root->items) {
        // (number, the whole storage, offset, size)
        StorageView view = partOf(views, part->item(1).integer, part->item(2).integer);
        view.shape = {part->item(3).integer};
        views[part->item(0).integer] = std::move(view);
    }
    return views;
}

/// A count, then for each (number, storage, class), its rank, shape, strides and offset.
void readTensorList(MixedMember member, const ViewsByNumber& storages, TensorObjects& objects) {
    for (std::int64_t left = member.takePickle().root->integer; left > 0; --left) {
        const pickle::Pickle header = member.takePickle();
        // Only the first four of its eight bytes were set.
        const auto rank = static_cast<std::uint32_t>(member.takeIntegers(1)[0]);
        if (rank > mostAxes) {
            throw FormatError("a tensor has more than " + counted(mostAxes, "dimension"));
        }
        std::vector<std::int64_t> shape = member.takeIntegers(rank);
        std::vector<std::int64_t> strides = member.takeIntegers(rank);
        const std::int64_t offset = member.takeIntegers(1)[0];
        const pickle::Object& storage = header.root->item(1);
        // Those releases had no scalars: a tensor without axes was empty, and could lack a storage.
        StorageView view = storage ? partOf(storages, storage.integer, offset) : StorageView();
        view.shape = rank > 0 ? std::move(shape) : std::vector<std::int64_t>{0};
        view.strides = rank > 0 ? std::move(strides) : std::vector<std::int64_t>{1};
        objects.addNumbered(header.root->item(0).integer, std::move(view));
    }
}

}  // namespace

bool isTarCheckpoint(const Probe& probe) {
    const std::string_view first = firstNameInTar(probe.head());
    if (first == "sys_info") {
        return true;
    }
    // PyTorch itself reads an archive that was packed again in another order, or without that member.
    if (first != "pickle" && first != "tensors" && first != "storages") {
        return false;
    }
    const ContainerPtr members = unpack(probe.file(), {});
    return members->contains("pickle") && members->contains("tensors") && members->contains("storages");
}

Model readTarCheckpoint(const ByteRange& file, const Progress& progress) {
    const ContainerPtr members = unpack(file, progress);
    Storages storages(false);
    TensorObjects objects(storages, progress);
    const ViewsByNumber views = readStorageList({members->open("storages"), progress}, storages);
    for (const auto& [number, view] : views) {
        objects.addNumbered(number, view);
    }
    readTensorList({members->open("tensors"), progress}, views, objects);
    Model model{.formatVersion = "tar checkpoint"};
    pickle::CheckpointReader checkpoint(model, progress);
    objects.addTo(checkpoint, pickle::unpickle(members->open("pickle"), progress));
    return model;
}

}  // namespace netloupe::pytorch
