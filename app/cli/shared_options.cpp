#include "app/cli/shared_options.h"

#include <fmt/format.h>

#include "app/render/theme.h"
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

ViewOptions chosenView(const Invocation& call, ViewOptions defaults) {
    if (call.has(directionOption)) {
        defaults.direction = call.valueOf(directionOption) == "right" ? Direction::Right : Direction::Down;
    }
    return defaults;
}

Grouping chosenGrouping(const Invocation& call) {
    const std::string choice = call.has(groupsOption) ? call.valueOf(groupsOption) : "auto";
    if (choice == "auto" || choice == "none") {
        return {choice == "auto" ? Grouping::Auto : Grouping::None};
    }
    bool isNumber = false;
    const int depth = call.arguments.value(groupsOption.name).toInt(&isNumber);
    if (!isNumber || depth < 0) {
        throw UsageError("--groups takes auto, none or a depth, not '" + choice + "'");
    }
    return {Grouping::Depth, depth};
}

InputSizes chosenSizes(const Invocation& call) {
    InputSizes sizes;
    const auto read = [&](const Option& option, auto& values, auto parse) {
        for (const QString& given : call.arguments.values(option.name)) {
            const qsizetype equals = given.lastIndexOf('=');
            try {
                if (equals <= 0) {
                    throw Error("'" + given.toStdString() + "' has no name");
                }
                values[given.left(equals).toStdString()] = parse(given.mid(equals + 1).toStdString());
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
