#include "app/files/references.h"

#include "formats/registry.h"

namespace netloupe {

std::function<Reference(const OperatorInfo&)> referencesOf(const Model& model) {
    const Format* format = formatWithId(model.format);
    if (format == nullptr || format->referenceFor == nullptr) {
        return {};
    }
    return [format](const OperatorInfo& info) {
        return Reference{std::string(format->name), format->referenceFor(info)};
    };
}

}  // namespace netloupe
