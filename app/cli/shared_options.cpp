#include "app/cli/shared_options.h"

#include <QUrl>
#include <filesystem>
#include <ostream>

#include <fmt/format.h>

#include "app/paint/theme.h"
#include "core/analysis/lookup.h"
#include "core/model/file_source.h"
#include "formats/loader.h"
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

std::optional<GraphId> chosenGraph(const Invocation& call, const Model& model) {
    if (!call.has(graphOption)) {
        return std::nullopt;
    }
    return concerning(call.operand(0), [&] { return lookUpGraph(model, call.valueOf(graphOption)); });
}

QString pathIn(const QString& operand) {
    return operand.startsWith("file://") ? QUrl(operand).toLocalFile() : operand;
}

ModelPtr loadOperand(const Invocation& call, int position) {
    const std::string path = pathIn(call.arguments.positionalArguments().at(position)).toStdString();
    const LoadResult model = loadModel(path, {.format = chosenFormat(call)});
    if (!model) {
        throw Error(model.error().message());
    }
    for (const Warning& warning : (*model)->warnings) {
        warn(call, path, warning.message);
    }
    return *model;
}

FindingsPtr analyseOperand(const Invocation& call) {
    const InputSizes sizes = chosenSizes(call);
    const ModelPtr model = loadOperand(call, 0);
    concerning(call.operand(0), [&] { checkSizes(*model, sizes); });
    std::shared_ptr<const Profile> profile;
    if (call.arguments.optionNames().contains(profileOption.name)) {
        const std::string path = call.valueOf(profileOption);
        profile = concerning(
            path, [&] { return std::make_shared<const Profile>(readProfile(ByteRange(openFile(path)), *model)); });
    }
    FindingsPtr findings = analyse(model, sizes, profile);
    for (const Warning& warning : findings->shapes->warnings) {
        warn(call, call.operand(0), warning.message);
    }
    return findings;
}

void warn(const Invocation& call, const std::string& file, std::string_view message) {
    call.err << "netloupe: " << printable(file) << ": warning: " << printable(message) << '\n';
}

void refuseToOverwriteModel(const Invocation& call, const std::string& output) {
    for (const QString& operand : call.arguments.positionalArguments()) {
        if (std::error_code absent; std::filesystem::equivalent(pathIn(operand).toStdString(), output, absent)) {
            throw Error("cannot write " + printable(output) + ": it is the model itself");
        }
    }
}

}  // namespace netloupe::cli
