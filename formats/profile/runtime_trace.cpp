#include "formats/profile/runtime_trace.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/text/display_text.h"
#include "formats/json/json_fault.h"
#include "formats/profile/kernel_names.h"

namespace netloupe {
namespace {

constexpr std::uint64_t largestTrace = std::uint64_t{1} << 30U;

}  // namespace

Profile readProfile(const ByteRange& trace, const Model& model, const Progress& progress) {
    using Event = nlohmann::json::parse_event_t;
    if (trace.size() > largestTrace) {
        throw Error("the profile is larger than " + byteSize(largestTrace) + "; record fewer runs");
    }
    Profile profile;
    std::map<std::pair<std::string, std::string>, double> kernels;
    // Each event is dropped once it is counted, since a trace holds millions.
    const auto take = [&](int depth, Event event, nlohmann::json& item) {
        if (depth != 1 || event != Event::object_end) {
            return depth < 4;
        }
        progress.throwIfCancelled();
        constexpr std::string_view ending = "_kernel_time";
        const std::string name = item.value("name", "");
        profile.runs += name == "model_run" ? 1 : 0;
        if (name.ends_with(ending) && item.value("cat", "") == "Node") {
            const std::string type = item.value("args", nlohmann::json::object()).value("op_name", "");
            kernels[{name.substr(0, name.size() - ending.size()), type}] +=
                std::clamp(item.value("dur", 0.0), 0.0, 1e15);
        }
        return false;
    };
    try {
        [[maybe_unused]] const nlohmann::json rest = nlohmann::json::parse(trace.readAll(), take);
    } catch (const nlohmann::json::exception& error) {
        throw Error("this is not a profile of ONNX Runtime: " + jsonFaultText(error));
    }
    profile.runs = std::max<std::size_t>(profile.runs, 1);
    const KernelNames names(model);
    for (const auto& [kernel, total] : kernels) {
        const double mean = total / static_cast<double>(profile.runs);
        if (const std::optional<Place> place = names.find(kernel.first, kernel.second)) {
            profile.add(*place, mean);
        } else {
            profile.unmatchedMicroseconds += mean;
        }
    }
    if (profile.isEmpty()) {
        throw Error(kernels.empty() ? "this is not a profile of ONNX Runtime: it has no kernel times"
                                    : "none of the profile's kernels is a node of this model");
    }
    return profile;
}

}  // namespace netloupe
