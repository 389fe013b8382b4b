#include "core/platform/installation.h"

#include "core/platform/path_text.h"
#include "core/platform/paths.h"
#include "core/platform/system.h"

namespace netloupe::platform {
namespace {

std::filesystem::path installationFolder() {
    const std::filesystem::path folder = programPath().parent_path();
    // On Windows, people expect the program at the top. Only a build has it in bin.
    return isWindows && isFolder(folder / "libexec") ? folder : folder.parent_path();
}

}  // namespace

std::string sharedFilePath(std::string_view name) {
    return textOf(installationFolder() / "share/netloupe" / name);
}

std::string workerPath(std::string_view name) {
    return textOf(installationFolder() / "libexec/netloupe" / name) + (isWindows ? ".exe" : "");
}

}  // namespace netloupe::platform
