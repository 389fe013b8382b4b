#include <fmt/format.h>

#include "app/cli/colouring.h"
#include "app/cli/operands.h"
#include "app/cli/progress_line.h"
#include "app/cli/qt_application.h"
#include "app/cli/shared_options.h"
#include "app/files/overwrite_guard.h"
#include "app/html/export_page.h"
#include "app/render/export.h"
#include "app/render/scene_maker.h"
#include "core/groups/scope_lookup.h"
#include "core/pages/captions.h"
#include "core/text/plain_text.h"

namespace netloupe::cli {
namespace {

constexpr Option transparentOption{"transparent", "", "leave out the background"};
constexpr Option scaleOption{"scale", "FACTOR", "enlarge or shrink the picture; the default is 1"};
constexpr Option aspectOption{"aspect", "W:H", "wrap a long graph into columns that fill this shape, such as 16:9"};

std::optional<Aspect> chosenAspect(const Invocation& call) {
    if (!call.has(aspectOption)) {
        return std::nullopt;
    }
    const std::optional<Aspect> aspect = parseAspect(call.valueOf(aspectOption));
    if (!aspect) {
        throw UsageError("--aspect takes a shape from 1:100 to 100:1, such as 16:9, not '" +
                         call.valueOf(aspectOption) + "'");
    }
    if (lowerCase(call.valueOf(pictureOption)).ends_with(".dot")) {
        throw UsageError("--aspect does not apply to a .dot file, which holds no positions");
    }
    return aspect;
}

double chosenScale(const Invocation& call) {
    const double scale = call.has(scaleOption) ? QString::fromStdString(call.valueOf(scaleOption)).toDouble() : 1;
    if (!(scale >= 1e-4 && scale <= 16)) {
        throw UsageError("--scale takes a number from 0.0001 to 16, not '" + call.valueOf(scaleOption) + "'");
    }
    return scale;
}

/// Programs read geometry and DOT, so those show what they always have unless an option says otherwise.
SceneRequest chosenScene(const Invocation& call, const ModelPtr& model) {
    const std::string output = lowerCase(call.valueOf(pictureOption));
    const bool isForPrograms = (output.ends_with(".json") || output.ends_with(".dot")) && !call.has(detailOption);
    SceneRequest request{model, mainGraph, viewOptionsFrom(call), groupingFrom(call)};
    request.detail = isForPrograms ? Detail::Operators : detailFrom(call);
    const bool looksInside = request.detail != Detail::Operators && !call.has(scopeOption);
    request.graphId = chosenGraph(call, *model).value_or(looksInside ? openingGraph(*model) : mainGraph);
    if (call.has(scopeOption)) {
        request.shown = std::make_shared<const std::vector<bool>>(withFileName(call.operand(0), [&] {
            return lookUpScope(*model, request.graphId, call.valueOf(scopeOption), request.detail);
        }));
        request.grouping = isForPrograms && !call.has(groupsOption) ? Grouping{Grouping::None} : request.grouping;
    }
    return request;
}

void checkOutput(const Invocation& call, const std::string& output) {
    if (!html::isPagePath(output)) {
        checkExportPath(output);
        if (call.has(noStatisticsOption)) {
            throw UsageError("--no-statistics applies only to an .html page");
        }
        return;
    }
    for (const Option& option : {scaleOption, aspectOption, transparentOption}) {
        if (call.has(option)) {
            throw UsageError(fmt::format("--{} does not apply to an .html page", option.name));
        }
    }
}

/// Returns what a page has had to leave out.
std::string writeOutput(const Invocation& call, const html::Content& content, const SceneMaker& maker,
                        ExportOptions options) {
    const std::string output = call.valueOf(pictureOption);
    ProgressLine line(call, "Writing");
    if (html::isPagePath(output)) {
        html::Options pageOptions = pageOptionsFrom(call);
        pageOptions.progress = line.progress();
        return html::exportPage(content, output, maker, pageOptions);
    }
    options.progress = line.progress();
    withFileName(call.operand(0), [&] { exportScene(*content.start, output, options); });
    return {};
}

int exportPicture(const Invocation& call) {
    if (!call.has(pictureOption)) {
        throw UsageError("-o OUT is missing");
    }
    const std::string output = call.valueOf(pictureOption);
    checkOutput(call, output);
    const std::optional<Aspect> aspect = chosenAspect(call);
    ExportOptions options;
    options.scale = chosenScale(call);
    options.isTransparent = call.has(transparentOption);
    if (const Theme* theme = chosenTheme(call)) {
        options.theme = theme;
    }

    checkColouring(call);
    for (const Option& option : {activationsOption, nodeDataOption, supportedOption, profileOption}) {
        std::ranges::for_each(call.valuesOf(option),
                              [&](const std::string& input) { refuseToOverwriteInput(input, output); });
    }
    const FindingsPtr findings = analyseOperand(call);
    refuseToOverwrite(*findings->model, output);
    const ModelPtr& model = findings->model;
    SceneRequest request = chosenScene(call, model);
    request.shapes = findings->shapes;
    const Attachments attachments = comparesRuns(call) ? Attachments() : loadAttachments(call, model);
    options.tinter = chosenTinter(call, findings, request.graphId, attachments);
    const auto application = startQt(Screen::Offscreen);
    const SceneMaker maker;
    ScenePtr scene = maker.make(request);
    if (aspect) {
        scene = maker.wrap(*scene, *aspect);
    }
    if (const std::string notice = fallbackNotice(*scene); !notice.empty()) {
        warn(call, call.operand(0), notice);
    }
    if (const std::string shortfall = writeOutput(call, {findings, scene, attachments, options.tinter}, maker, options);
        !shortfall.empty()) {
        warn(call, call.operand(0), shortfall);
    }
    return Done;
}

}  // namespace

Command exportCommand() {
    return {
        "export",
        "FILE",
        "Write a picture of the graph, or a page to explore it in",
        {pictureOption, graphOption,   detailOption,      groupsOption,       directionOption, themeOption, scopeOption,
         scaleOption,   aspectOption,  transparentOption, noStatisticsOption, inputOption,     dimOption,   heatOption,
         profileOption, againstOption, activationsOption, nodeDataOption,     supportedOption, formatOption},
        exportPicture};
}

}  // namespace netloupe::cli
