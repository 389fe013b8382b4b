#include "app/files/overwrite_guard.h"

#include "core/model/errors.h"
#include "core/platform/paths.h"
#include "core/text/display_text.h"

namespace netloupe {
namespace {

void refuseIfSame(const std::string& file, const std::string& path, std::string_view reason) {
    if (platform::isSameFile(file, path)) {
        throw Error("cannot write " + printable(path) + ": " + std::string(reason));
    }
}

}  // namespace

void refuseToOverwriteModelFile(const std::string& modelPath, const std::string& path) {
    refuseIfSame(modelPath, path, "it is the model itself");
}

void refuseToOverwriteInput(const std::string& inputPath, const std::string& path) {
    refuseIfSame(inputPath, path, "it is one of the files that are read");
}

void refuseToOverwrite(const Model& model, const std::string& path) {
    refuseToOverwriteModelFile(model.path, path);
    for (const std::string& sideFile : model.sideFiles) {
        refuseIfSame(sideFile, path, "it holds weights of the model");
    }
}

}  // namespace netloupe
