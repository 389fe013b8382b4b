#include "formats/executorch/data_files.h"

#include <algorithm>
#include <numeric>

#include "core/model/errors.h"
#include "core/tensor/rearranged_data.h"
#include "core/tensor/stored_data.h"
#include "core/text/plain_text.h"
#include "formats/executorch/schema.h"

namespace netloupe::executorch {
namespace {

NamedBytes entryOf(const FlatTable& record, const FlatTable& layout, const ByteRange& bytes) {
    record.spend(sizeof(NamedBytes));
    NamedBytes entry{record.text("key"), bytes};
    if (layout) {
        entry.tensor = emptyTensorOf(layout);
        attachLaidOutData(entry.tensor, layout, bytes);
    } else {
        entry.tensor = {.dtype = ElementType::UInt8, .shape = {static_cast<std::int64_t>(bytes.size())}};
        attachPlainData(entry.tensor, bytes);
    }
    entry.tensor.name = entry.name;
    return entry;
}

}  // namespace

Tensor emptyTensorOf(const FlatTable& layout) {
    const std::string name = lowerCase(layout.memberName("scalar_type"));
    // The quantised types are stored as plain integers.
    const bool isCode = name == "qint8" || name == "quint8" || name == "qint32";
    return {.dtype = name.empty() ? DataType::numbered(layout.integer("scalar_type"))
                                  : dataTypeNamed(name.substr(isCode ? 1 : 0)),
            .shape = layout.vector("sizes").integers()};
}

void attachLaidOutData(Tensor& tensor, const FlatTable& layout, const ByteRange& bytes) {
    if (!checkDecodable(tensor)) {
        return;
    }
    const ByteRange own =
        bytes.slice(0, std::min(bytes.size(), packedSize(tensor.dtype.element, tensor.elementCount())));
    const std::vector<std::int64_t> order = layout.vector("dim_order").integers();
    std::vector<std::int64_t> axes(tensor.shape.size());
    std::iota(axes.begin(), axes.end(), 0);
    if (std::ranges::is_sorted(order) || tensor.elementCount() == 0) {
        attachPlainData(tensor, own);
    } else if (std::ranges::is_permutation(order, axes)) {
        std::vector<std::int64_t> strides(order.size());
        std::int64_t stride = 1;
        for (auto axis = order.rbegin(); axis != order.rend(); ++axis) {
            strides[*axis] = stride;
            stride *= tensor.shape[*axis];
        }
        attachStridedData(tensor, own, std::move(strides));
    } else {
        tensor.setProblem(DataState::Missing, "its order of axes does not fit its shape");
    }
}

std::vector<NamedBytes> readDataFile(const ByteRange& file) {
    if (file.head(12).substr(std::min<std::uint64_t>(file.size(), 4)) != "FT01FH01") {
        throw FormatError(4, "it is no file of data");
    }
    const ByteRange data = file.from(std::min(numberAt<std::uint64_t>(file, 32), file.size()));
    FlatBuffer buffer(file);
    const FlatTable older = buffer.root(schema().type("OlderDataFile"));
    const FlatTable root = older.has("segments") ? older : older.as(schema().type("DataFile"));
    const auto segmentOf = [&](const FlatTable& record) {
        const FlatTable segment = root.vector("segments").table(record.integer("segment_index"));
        return data.slice(segment.integer("offset"), segment.integer("size"), "a segment");
    };
    std::vector<NamedBytes> entries;
    for (const FlatTable& record :
         older.has("segments") ? older.vector("tensors").tables() : std::vector<FlatTable>()) {
        entries.push_back(entryOf(record, record, segmentOf(record).from(record.integer("offset"))));
    }
    for (const FlatTable& record : root.vector("named_data").tables()) {
        entries.push_back(entryOf(record, record.table("tensor_layout"), segmentOf(record)));
    }
    return entries;
}

std::vector<std::string> dataFilesBeside(const Source& program) {
    std::vector<std::string> names = program.neighbourNames();
    std::erase_if(names, [](const std::string& name) { return !name.ends_with(".ptd"); });
    std::ranges::sort(names);
    const std::string own = program.name().substr(0, program.name().rfind('.')) + ".ptd";
    std::stable_partition(names.begin(), names.end(), [&](const std::string& name) { return name == own; });
    return names;
}

}  // namespace netloupe::executorch
