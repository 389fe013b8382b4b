#include "formats/executorch/program_data.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/text/display_text.h"
#include "formats/building/data_problems.h"
#include "formats/executorch/data_files.h"

namespace netloupe::executorch {

ProgramData::ProgramData(const FlatTable& program, ByteRange file, std::vector<Warning>& warnings)
    : program_(program), file_(std::move(file)), warnings_(warnings) {
    if (file_.head(12).ends_with("eh00")) {
        segmentsStart_ = std::min(numberAt<std::uint64_t>(file_, 24), UINT64_MAX / 2);
    }
    std::uint64_t end = 0;
    for (const FlatTable& part : program.vector("segments").tables()) {
        if (const auto size = static_cast<std::uint64_t>(part.integer("size")); size > 0) {
            end = std::max(end, segmentsStart_ + part.integer("offset") + size);
        }
    }
    DataProblems(warnings).checkLength(file_, end);
    for (const FlatTable& entry : program.vector("named_data").tables()) {
        ownNames_.emplace(entry.text("key"), entry.integer("segment_index"));
    }
}

ByteRange ProgramData::segment(std::int64_t index) const {
    const FlatTable part = program_.vector("segments").table(index);
    return file_.from(segmentsStart_, "its segment").slice(part.integer("offset"), part.integer("size"), "its segment");
}

ByteRange ProgramData::payloadOf(const FlatTable& delegate) const {
    const FlatTable reference = delegate.table("processed");
    const std::int64_t index = reference.integer("index");
    return reference.flag("is_segment") ? segment(index)
                                        : program_.vector("backend_delegate_data").table(index).vector("data").bytes();
}

void ProgramData::readDataFiles() {
    namesBeside_.emplace();
    for (const std::string& name : dataFilesBeside(*file_.source())) {
        try {
            for (NamedBytes& entry : readDataFile(ByteRange(file_.source()->openSideFile(name)))) {
                namesBeside_->emplace(std::move(entry.name), std::move(entry.bytes));
            }
        } catch (const Error& error) {
            warnings_.push_back({"missing-data-file", shortened(name, 100) + " cannot be read: " + error.what(), {}});
        }
    }
}

ByteRange ProgramData::bytesNamed(const std::string& key, Tensor& tensor) {
    if (const auto own = ownNames_.find(key); own != ownNames_.end()) {
        return segment(own->second);
    }
    if (!namesBeside_) {
        readDataFiles();
    }
    const auto found = namesBeside_->find(key);
    if (found == namesBeside_->end()) {
        if (!std::exchange(hasWarned_, true)) {
            warnings_.push_back(
                {"missing-data-file", "some weights are in a .ptd file, and none beside the program has them", {}});
        }
        throw Error("no .ptd file beside the program has it");
    }
    tensor.location = found->second.source()->name();
    return found->second;
}

ByteRange ProgramData::bytesOfTensor(const FlatTable& record, Tensor& tensor) {
    const FlatTable extras = record.table("extra_tensor_info");
    if (extras.flag("is_external")) {
        return bytesNamed(tensor.name, tensor);
    }
    const std::int64_t index = record.integer("data_buffer_idx");
    // One that has memory of its own starts with these elements, and may change.
    const FlatTable parts =
        record.has("allocation_info")
            ? program_.vector("mutable_data_segments").table(extras.integer("mutable_data_segments_idx"))
            : program_.table("constant_segment");
    if (parts.vector("offsets").empty()) {
        return program_.vector("constant_buffer").table(index).vector("data").bytes();
    }
    return segment(parts.integer("segment_index")).from(parts.vector("offsets").integer(index));
}

TensorPtr ProgramData::tensorOf(const FlatTable& record) {
    const FlatTable extras = record.table("extra_tensor_info");
    if (record.integer("data_buffer_idx") == 0 && !extras.flag("is_external")) {
        return nullptr;
    }
    Tensor tensor = emptyTensorOf(record);
    tensor.name = extras.text("fully_qualified_name");
    TensorPtr& shared = tensors_[fmt::format(
        "{} {} {} {} {}", record.integer("data_buffer_idx"), record.has("allocation_info"), typeText(tensor.type()),
        fmt::join(record.vector("dim_order").integers(), ","), extras.flag("is_external") ? tensor.name : "")];
    if (!shared) {
        try {
            attachLaidOutData(tensor, record, bytesOfTensor(record, tensor));
        } catch (const Error& error) {
            tensor.setProblem(DataState::Missing, error.what());
        }
        shared = std::make_shared<const Tensor>(std::move(tensor));
    }
    return shared;
}

}  // namespace netloupe::executorch
