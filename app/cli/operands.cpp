#include "app/cli/operands.h"

#include <QUrl>
#include <ostream>

#include "app/cli/progress_line.h"
#include "app/cli/shared_options.h"
#include "app/files/attachment_files.h"
#include "app/render/qt_paths.h"
#include "core/analysis/lookup.h"
#include "core/model/file_source.h"
#include "core/platform/path_text.h"
#include "formats/loader.h"
#include "formats/profile/runtime_trace.h"

namespace netloupe::cli {

namespace {

RecordingPtr loadRecordingAndWarn(const Invocation& call, const std::string& path, const ModelPtr& model) {
    RecordingPtr recording = loadRecording(path, model);
    if (!recording->unmatched.empty()) {
        warn(call, path,
             "the model has nothing for " + counted(recording->unmatched.size(), "name") + ": " +
                 listedNames(recording->unmatched));
    }
    if (!recording->problems.empty()) {
        warn(call, path, "not read: " + listedNames(recording->problems));
    }
    return recording;
}

}  // namespace

std::optional<GraphId> chosenGraph(const Invocation& call, const Model& model, std::size_t position) {
    if (!call.has(graphOption)) {
        return std::nullopt;
    }
    return withFileName(call.operand(position), [&] { return lookUpGraph(model, call.valueOf(graphOption)); });
}

std::string pathIn(const std::string& operand) {
    if (!operand.starts_with("file://")) {
        return platform::textOf(operand);
    }
    // A URL is text, so bytes that are not ASCII are escaped first.
    QByteArray url;
    for (const char byte : operand) {
        url += static_cast<unsigned char>(byte) < 0x80 ? QByteArray(1, byte) : QByteArray(1, byte).toPercentEncoding();
    }
    return pathFromQt(pathInUrl(QUrl::fromEncoded(url)));
}

ModelPtr loadOperand(const Invocation& call, std::size_t position) {
    return loadFile(call, call.operand(position));
}

ModelPtr loadFile(const Invocation& call, const std::string& file) {
    const std::string path = pathIn(file);
    const LoadResult model = loadModel(path, {chosenFormat(call), ProgressLine(call, "Reading").progress()});
    if (!model) {
        throw Error(model.error().message());
    }
    for (const Warning& warning : (*model)->warnings) {
        warn(call, path, warning.message);
    }
    return *model;
}

Attachments loadAttachments(const Invocation& call, const ModelPtr& model) {
    Attachments attachments;
    for (const std::string& path : recordingPaths(call, 1)) {
        attachments.recording = loadRecordingAndWarn(call, path, model);
    }
    if (call.has(nodeDataOption)) {
        attachments.nodeData = loadNodeData(call.valueOf(nodeDataOption), model);
        if (const NodeData& data = *attachments.nodeData;
            data.unmatched.size() + data.repeatedRows + data.wordsAmongNumbers > 0) {
            warn(call, call.valueOf(nodeDataOption), attachments.nodeData->summary());
        }
    }
    if (call.has(supportedOption)) {
        attachments.support = loadSupport(call.valueOf(supportedOption), model);
    }
    return attachments;
}

std::array<RecordingPtr, 2> loadRecordings(const Invocation& call, const std::array<FindingsPtr, 2>& models) {
    const std::vector<std::string> paths = recordingPaths(call, 2);
    if (paths.empty()) {
        return {};
    }
    return {loadRecordingAndWarn(call, paths[0], models[0]->model),
            loadRecordingAndWarn(call, paths[1], models[1]->model)};
}

LayerComparison compareWithRecordings(const Invocation& call, const std::array<FindingsPtr, 2>& models,
                                      const std::array<GraphId, 2>& graphs) {
    const std::array<RecordingPtr, 2> recordings = loadRecordings(call, models);
    LayerComparison comparison = compareLayers(models, graphs, ProgressLine(call, "Comparing layers").progress());
    if (recordings[0]) {
        compareActivations(comparison, recordings);
    }
    return comparison;
}

FindingsPtr analyseOperand(const Invocation& call) {
    const InputSizes sizes = chosenSizes(call);
    const ModelPtr model = loadOperand(call, 0);
    withFileName(call.operand(0), [&] { checkSizes(*model, sizes); });
    std::shared_ptr<const Profile> profile;
    if (call.has(profileOption)) {
        const std::string path = call.valueOf(profileOption);
        profile = withFileName(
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

}  // namespace netloupe::cli
