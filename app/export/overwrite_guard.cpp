#include "app/export/overwrite_guard.h"

#include <algorithm>
#include <filesystem>

#include "core/model/errors.h"
#include "core/text/display_text.h"

namespace netloupe {

void refuseToOverwrite(const Model& model, const QString& path) {
    const std::string output = path.toStdString();
    const auto isOutput = [&](const std::string& file) {
        std::error_code absent;
        return std::filesystem::equivalent(file, output, absent);
    };
    if (isOutput(model.path)) {
        throw Error("cannot write " + printable(output) + ": it is the model itself");
    }
    if (std::ranges::any_of(model.sideFiles, isOutput)) {
        throw Error("cannot write " + printable(output) + ": it holds weights of the model");
    }
}

}  // namespace netloupe
