#include "formats/building/data_problems.h"

#include <fmt/format.h>

#include "core/model/side_file_error.h"
#include "core/text/display_text.h"
#include "formats/containers/lfs_pointer.h"

namespace netloupe {

std::optional<ByteRange> DataProblems::sideBytes(Tensor& tensor, const Place& place, const Source& model,
                                                 std::string_view location, std::uint64_t offset,
                                                 std::optional<std::uint64_t> length) {
    tensor.location = location;
    tensor.storedBytes = length.value_or(0);
    std::string_view code = "short-data-file";
    std::string problem;
    try {
        const ByteRange file(model.openSideFile(location));
        if (const std::optional<std::string> pointer = describeLfsPointer(file)) {
            problem = fmt::format("the data file '{}' is {}", location, *pointer);
        } else if (file.contains(offset, length.value_or(0))) {
            return length ? file.slice(offset, *length) : file.from(offset);
        } else {
            problem = fmt::format("the data file '{}' is too short: it ends after {}; copy it again", location,
                                  counted(file.size(), "byte"));
        }
    } catch (const SideFileError& error) {
        code = error.warningCode();
        problem = error.what();
    }
    tensor.setProblem(DataState::Missing, problem);
    warnOnce(code, problem, problem, place);
    return std::nullopt;
}

void DataProblems::check(const Tensor& tensor, const std::string& tensorName, const Place& place) {
    if (tensor.state == DataState::Present || tensor.problem.empty()) {
        return;
    }
    const std::string name = tensorName.empty() ? "an unnamed tensor" : "tensor '" + shortened(tensorName, 120) + "'";
    warnOnce(tensor.state == DataState::Missing ? "missing-data" : "unsupported-data", tensor.problem,
             fmt::format("{}: {}", name, tensor.problem), place);
}

void DataProblems::warnOnce(std::string_view code, const std::string& cause, std::string message, const Place& place) {
    if (causes_.insert(cause).second) {
        warnings_.push_back({std::string(code), std::move(message), place});
    }
}

void DataProblems::unknownOperator(Node& node, std::uint64_t number, const Place& place) {
    node.op.edit().type = fmt::format("Operator {}", number);
    warnOnce("unknown-operator", node.op->type,
             node.op->type + " is newer than this version of Netloupe, which shows only its number", place);
}

void DataProblems::readParameters(Node& node, const Place& place, const std::function<void()>& read) {
    try {
        read();
    } catch (const FormatError& error) {
        node.details.edit().hasUnreadParameters = true;
        const std::string offset = error.offset() ? fmt::format(" (at byte offset {})", *error.offset()) : "";
        warnOnce(
            "damaged-parameters", error.what(),
            fmt::format("the parameters of node @{} cannot be read: {}{}", indexOf(place.node), error.what(), offset),
            place);
    }
}

void DataProblems::checkAll(const Graph& graph, GraphId id) {
    for (std::size_t index = 0; index < graph.values.size(); ++index) {
        if (graph.values[index].tensor) {
            check(graph.values[index], Place::of(id, idAt<ValueId>(index)));
        }
    }
}

void DataProblems::checkLength(const ByteRange& data, std::uint64_t needed) {
    if (needed > data.size()) {
        warnings_.insert(
            warnings_.begin(),
            {"truncated",
             fmt::format("'{}' is truncated at byte offset {}, with {} missing; copy it again", data.source()->name(),
                         data.offset() + data.size(), counted(needed - data.size(), "byte")),
             {}});
    }
}

void checkAllTensors(Model& model) {
    DataProblems problems(model.warnings);
    for (std::size_t index = 0; index < model.graphs.size(); ++index) {
        problems.checkAll(model.graphs[index], idAt<GraphId>(index));
    }
}

}  // namespace netloupe
