#include "app/cli/operands.h"

#include <QUrl>
#include <ostream>

#include "app/cli/shared_options.h"
#include "app/render/qt_paths.h"
#include "core/analysis/lookup.h"
#include "core/model/file_source.h"
#include "formats/loader.h"
#include "formats/profile/runtime_trace.h"

namespace netloupe::cli {

std::optional<GraphId> chosenGraph(const Invocation& call, const Model& model, std::size_t position) {
    if (!call.has(graphOption)) {
        return std::nullopt;
    }
    return withFileName(call.operand(position), [&] { return lookUpGraph(model, call.valueOf(graphOption)); });
}

std::string pathIn(const std::string& operand) {
    if (!operand.starts_with("file://")) {
        return operand;
    }
    // A URL is text, so bytes that are not ASCII are escaped first.
    QByteArray url;
    for (const char byte : operand) {
        url += static_cast<unsigned char>(byte) < 0x80 ? QByteArray(1, byte) : QByteArray(1, byte).toPercentEncoding();
    }
    return pathFromQt(pathInUrl(QUrl::fromEncoded(url)));
}

ModelPtr loadOperand(const Invocation& call, std::size_t position) {
    const std::string path = pathIn(call.operand(position));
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
