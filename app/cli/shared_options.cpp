#include "app/cli/shared_options.h"

#include <QString>

#include <fmt/format.h>

#include "app/html/page_options.h"
#include "app/render/theme.h"
#include "core/analysis/shapes/size_text.h"
#include "formats/registry.h"

namespace netloupe::cli {

const Format* chosenFormat(const Invocation& call) {
    if (!call.has(formatOption)) {
        return nullptr;
    }
    const Format* format = formatWithId(call.valueOf(formatOption));
    if (format == nullptr) {
        throw UsageError("there is no format '" + call.valueOf(formatOption) + "'; 'netloupe formats' lists them");
    }
    return format;
}

const Theme* chosenTheme(const Invocation& call) {
    if (!call.has(themeOption)) {
        return nullptr;
    }
    return call.valueOf(themeOption) == "dark" ? &Theme::dark() : &Theme::light();
}

ViewOptions viewOptionsFrom(const Invocation& call, ViewOptions defaults) {
    if (call.has(directionOption)) {
        defaults.direction = call.valueOf(directionOption) == "right" ? Direction::Right : Direction::Down;
    }
    return defaults;
}

Grouping groupingFrom(const Invocation& call) {
    const std::string choice = call.has(groupsOption) ? call.valueOf(groupsOption) : "auto";
    if (choice == "auto") {
        return {Grouping::Auto};
    }
    if (choice == "none") {
        return {Grouping::None};
    }
    bool isNumber = false;
    const int depth = QString::fromStdString(choice).toInt(&isNumber);
    if (!isNumber || depth < 0) {
        throw UsageError("--groups takes auto, none or a depth, not '" + choice + "'");
    }
    return {Grouping::Depth, depth};
}

Detail detailFrom(const Invocation& call) {
    return call.choiceOf<Detail>(detailOption)
        .value_or(groupingFrom(call).mode == Grouping::Auto ? Detail::Auto : Detail::Operators);
}

std::vector<std::string> recordingPaths(const Invocation& call, std::size_t models) {
    std::vector<std::string> paths = call.valuesOf(activationsOption);
    if (!paths.empty() && paths.size() != models) {
        throw UsageError(models == 2 ? "--activations is given twice when comparing, in the order of the models"
                                     : "--activations is given once for one model");
    }
    return paths;
}

html::Options pageOptionsFrom(const Invocation& call) {
    return {.theme = chosenTheme(call), .scansWeights = !call.has(noStatisticsOption)};
}

InputSizes chosenSizes(const Invocation& call) {
    InputSizes sizes;
    const auto read = [&](const Option& option, auto& values, auto parse) {
        for (const std::string& given : call.valuesOf(option)) {
            const std::size_t equals = given.rfind('=');
            try {
                if (equals == 0 || equals == std::string::npos) {
                    throw Error("'" + given + "' has no name");
                }
                values[given.substr(0, equals)] = parse(given.substr(equals + 1));
            } catch (const Error& error) {
                throw UsageError(fmt::format("--{} takes {}, and {}", option.name, option.value, error.what()));
            }
        }
    };
    read(inputOption, sizes.inputs, parseShape);
    read(dimOption, sizes.symbols, parseSize);
    return sizes;
}

}  // namespace netloupe::cli
