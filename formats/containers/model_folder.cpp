#include "formats/containers/model_folder.h"

#include "core/model/errors.h"
#include "core/text/display_text.h"

namespace netloupe {

ByteRange ModelFolder::open(const std::string& name) const {
    if (container_ != nullptr) {
        return container_->open(prefix_ + name);
    }
    SourcePtr file = source_->openSideFile(name);
    if (!file) {
        throw Error("'" + shortened(name, 120) + "' is not at hand");
    }
    return ByteRange(std::move(file));
}

}  // namespace netloupe
