#include "formats/profile/kernels.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include <nlohmann/json.hpp>

#include "core/model/tensor.h"
#include "core/text/display_text.h"
#include "core/text/plain_text.h"
#include "formats/json/json_fault.h"

namespace netloupe {

namespace {

constexpr std::uint64_t largestTrace = std::uint64_t{1} << 30U;

using KernelName = std::tuple<std::string, std::string, std::int64_t>;

struct Execution {
    const KernelName* name = nullptr;
    std::int64_t thread = 0;
    double start = 0;
    double duration = 0;

    /// `earlier` ended first. Times are rounded, so an instant one at the same start may just have come before.
    bool encloses(const Execution& earlier) const {
        return earlier.start > start || (earlier.start == start && earlier.duration > 0 && earlier.duration < duration);
    }
};

struct RecordedShapes {
    std::vector<Shape> inputs;
    std::vector<Shape> outputs;
};

struct Executions {
    std::set<KernelName> names;
    /// In the order in which they ended.
    std::vector<Execution> all;
    /// Of those of the first run.
    std::vector<RecordedShapes> shapes;
    std::size_t runs = 0;
};

/// From a list such as [{"float": [1, 3]}]. Empty if any entry is something else.
std::vector<Shape> recordedShapes(const nlohmann::json& list) {
    std::vector<Shape> shapes;
    const auto isSize = [](const nlohmann::json& size) { return size.is_number_unsigned() && size <= maxElementCount; };
    for (const nlohmann::json& entry : list) {
        if (!entry.is_object() || entry.size() != 1) {
            return {};
        }
        const nlohmann::json& sizes = entry.front();
        if (!sizes.is_array() || sizes.size() > mostAxes || !std::all_of(sizes.begin(), sizes.end(), isSize)) {
            return {};
        }
        shapes.push_back(shapeOf(sizes.get<std::vector<std::int64_t>>()));
    }
    return shapes;
}

void noteEvent(const nlohmann::json& event, Executions& found) {
    constexpr std::string_view ending = "_kernel_time";
    const std::string name = event.value("name", "");
    found.runs += name == "model_run" ? 1 : 0;
    if (!name.ends_with(ending) || event.value("cat", "") != "Node") {
        return;
    }
    const nlohmann::json details = event.value("args", nlohmann::json::object());
    const std::int64_t number = parseNumber<std::int64_t>(details.value("node_index", "")).value_or(0);
    const auto known =
        found.names.emplace(name.substr(0, name.size() - ending.size()), details.value("op_name", ""), number);
    found.all.push_back({&*known.first, event.value<std::int64_t>("tid", 0), event.value("ts", 0.0),
                         std::clamp(event.value("dur", 0.0), 0.0, 1e15)});
    if (found.runs == 0) {
        found.shapes.push_back({recordedShapes(details.value("input_type_shape", nlohmann::json())),
                                recordedShapes(details.value("output_type_shape", nlohmann::json()))});
    }
}

Executions readExecutions(const ByteRange& trace, const Progress& progress) {
    using Event = nlohmann::json::parse_event_t;
    Executions found;
    // Each event is dropped once it is noted, since a trace holds millions.
    const auto take = [&](int depth, Event event, nlohmann::json& item) {
        constexpr int depthOfSizes = 6;
        if (depth != 1 || event != Event::object_end) {
            return depth <= depthOfSizes;
        }
        progress.throwIfCancelled();
        noteEvent(item, found);
        return false;
    };
    try {
        [[maybe_unused]] const nlohmann::json rest = nlohmann::json::parse(trace.readAll(), take);
    } catch (const nlohmann::json::exception& error) {
        throw Error("this is not a profile of ONNX Runtime: " + jsonFaultText(error));
    }
    return found;
}

/// Going backwards, a kernel comes before those that ran within it.
std::vector<Kernel> nestedKernels(Executions& found) {
    struct Running {
        const Execution* execution;
        std::size_t kernel;
    };
    std::vector<Kernel> kernels(1);
    std::map<std::pair<std::size_t, const KernelName*>, std::size_t> positions;
    std::map<std::int64_t, std::vector<Running>> runningByThread;
    std::set<std::size_t> inFirstRun;
    for (std::size_t index = found.all.size(); index-- > 0;) {
        const Execution& execution = found.all[index];
        std::vector<Running>& running = runningByThread[execution.thread];
        while (!running.empty() && !running.back().execution->encloses(execution)) {
            running.pop_back();
        }
        const std::size_t outer = running.empty() ? 0 : running.back().kernel;
        const auto [entry, isNew] = positions.emplace(std::pair(outer, execution.name), kernels.size());
        if (isNew) {
            const auto& [name, type, number] = *execution.name;
            kernels[outer].inner.push_back(kernels.size());
            kernels.push_back({name, type, number});
        }
        Kernel& kernel = kernels[entry->second];
        kernel.totalMicroseconds += execution.duration;
        if (index < found.shapes.size()) {
            RecordedShapes shapes =
                inFirstRun.insert(entry->second).second ? std::move(found.shapes[index]) : RecordedShapes();
            kernel.inputShapes = std::move(shapes.inputs);
            kernel.outputShapes = std::move(shapes.outputs);
        }
        running.push_back({&execution, entry->second});
    }
    return kernels;
}

}  // namespace

KernelTrace readKernels(const ByteRange& trace, const Progress& progress) {
    if (trace.size() > largestTrace) {
        throw Error("the profile is larger than " + byteSize(largestTrace) + "; record fewer runs");
    }
    Executions found = readExecutions(trace, progress);
    if (found.all.empty()) {
        throw Error("this is not a profile of ONNX Runtime: it has no kernel times");
    }
    return {nestedKernels(found), std::max<std::size_t>(found.runs, 1)};
}

}  // namespace netloupe
