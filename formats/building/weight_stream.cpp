#include "formats/building/weight_stream.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/model/side_file_error.h"
#include "core/tensor/stored_data.h"
#include "core/text/display_text.h"

namespace netloupe {

std::string nameWithEnding(const ByteRange& file, std::string_view ending) {
    const std::string& name = file.source()->name();
    return name.substr(0, name.rfind('.')).append(ending);
}

std::optional<ByteRange> weightsBeside(const ByteRange& file, const std::string& name, std::vector<Warning>& warnings) {
    try {
        return ByteRange(file.source()->openSideFile(name));
    } catch (const Error& error) {
        const auto* side = dynamic_cast<const SideFileError*>(&error);
        warnings.push_back({side != nullptr ? side->warningCode() : "missing-data-file", error.what(), {}});
        return std::nullopt;
    }
}

std::optional<ByteRange> WeightStream::take(std::uint64_t count) {
    const std::uint64_t start = needed_;
    needed_ += std::min(count, UINT64_MAX - needed_);
    if (problem_.empty() && !file_->contains(start, count)) {
        problem_ = "the file of weights ends before it";
    }
    return problem_.empty() ? std::optional(file_->slice(start, count)) : std::nullopt;
}

void WeightStream::fill(Tensor& tensor) {
    if (!checkDecodable(tensor)) {
        giveUp("the size of a weight cannot be told");
    } else if (const std::optional<ByteRange> bytes = take(packedSize(tensor.dtype.element, tensor.elementCount()))) {
        attachPlainData(tensor, *bytes);
        tensor.location = bytes->source()->name();
    } else {
        markUnread(tensor);
    }
}

void WeightStream::giveUp(std::string why) {
    if (problem_.empty()) {
        problem_ = std::move(why);
        hasGivenUp_ = true;
    }
}

void WeightStream::finish(std::vector<Warning>& warnings) const {
    if (hasGivenUp_) {
        warnings.push_back({"unsupported-data", "the later weights are not read, since " + problem_, {}});
    } else if (file_ && needed_ != file_->size()) {
        warnings.push_back({"weights-size",
                            fmt::format("the layers need {} {}, but {} has {}; the two files may not belong together",
                                        needed_ > file_->size() ? "at least" : "only", counted(needed_, "byte"),
                                        file_->source()->name(), groupedDigits(file_->size())),
                            {}});
    }
}

}  // namespace netloupe
