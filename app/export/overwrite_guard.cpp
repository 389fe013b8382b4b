#include "app/export/overwrite_guard.h"

#include <filesystem>

#include "core/model/errors.h"
#include "core/text/display_text.h"

namespace netloupe {
namespace {

void refuseIfSame(const std::string& file, const QString& path, std::string_view reason) {
    const std::string output = path.toStdString();
    if (std::error_code absent; std::filesystem::equivalent(file, output, absent)) {
        throw Error("cannot write " + printable(output) + ": " + std::string(reason));
    }
}

}  // namespace

void refuseToOverwriteModelFile(const std::string& modelPath, const QString& path) {
    refuseIfSame(modelPath, path, "it is the model itself");
}

void refuseToOverwrite(const Model& model, const QString& path) {
    refuseToOverwriteModelFile(model.path, path);
    for (const std::string& sideFile : model.sideFiles) {
        refuseIfSame(sideFile, path, "it holds weights of the model");
    }
}

}  // namespace netloupe
