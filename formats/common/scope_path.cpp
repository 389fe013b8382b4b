#include "formats/common/scope_path.h"

namespace netloupe {

void appendScope(std::string& scope, std::string_view module) {
    if (!module.empty()) {
        scope += scope.empty() ? "" : "/";
        scope += module;
    }
}

std::string scopeFromName(std::string_view name) {
    std::string scope;
    for (std::size_t start = 0, end = 0; (end = name.find('/', start)) != std::string_view::npos; start = end + 1) {
        appendScope(scope, name.substr(start, end - start));
    }
    return scope;
}

}  // namespace netloupe
