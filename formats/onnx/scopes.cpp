#include "formats/onnx/scopes.h"

#include "core/text/plain_text.h"
#include "formats/building/scope_path.h"
#include "formats/onnx/onnx_wire.pb.h"

namespace netloupe::onnx {
namespace {

/// "['', 'model', 'model.layers.0', 'add_6']" lists every enclosing module by its full name, then the operator.
std::string scopeFromModuleList(std::string_view list) {
    const std::vector<std::string_view> parts = split(list, '\'');
    std::string scope;
    std::string_view outer;
    for (std::size_t i = 1; i + 2 < parts.size(); i += 2) {
        const std::string_view module = parts[i];
        const bool nested = !outer.empty() && module.starts_with(outer) && module.substr(outer.size()).starts_with('.');
        appendScope(scope, nested ? module.substr(outer.size() + 1) : module);
        outer = module;
    }
    return scope;
}

}  // namespace

std::string moduleClassOf(const wire::NodeRecord& node) {
    for (const wire::KeyValue& entry : node.metadata_props()) {
        if (entry.key() == "pkg.torch.onnx.class_hierarchy") {
            // The list ends in the innermost class and the operator.
            const std::vector<std::string_view> parts = split(entry.value(), '\'');
            return parts.size() >= 5 ? classWithoutPackage(parts[parts.size() - 4]) : "";
        }
    }
    return {};
}

std::string scopeOf(const wire::NodeRecord& node) {
    for (const wire::KeyValue& entry : node.metadata_props()) {
        if (entry.key() == "pkg.torch.onnx.name_scopes") {
            return scopeFromModuleList(entry.value());
        }
    }
    return scopeFromName(node.name());
}

}  // namespace netloupe::onnx
