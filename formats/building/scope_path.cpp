#include "formats/building/scope_path.h"

#include "core/text/plain_text.h"

namespace netloupe {

void appendScope(std::string& scope, std::string_view module) {
    if (!module.empty()) {
        scope += scope.empty() ? "" : "/";
        scope += module;
    }
}

std::string scopeFromName(std::string_view name) {
    std::string scope;
    scope.reserve(name.rfind('/') + 1);
    for (std::size_t start = 0, end = 0; (end = name.find('/', start)) != std::string_view::npos; start = end + 1) {
        appendScope(scope, name.substr(start, end - start));
    }
    return scope;
}

std::string scopeFromDottedName(std::string_view path) {
    std::string scope;
    for (const std::string_view part : split(path, '.')) {
        if (!scope.empty() && !part.empty() && part.find_first_not_of("0123456789") == std::string_view::npos) {
            scope.append(".").append(part);
        } else {
            appendScope(scope, part);
        }
    }
    return scope;
}

std::string scopeAroundDottedName(std::string_view path) {
    const std::size_t last = path.rfind('.');
    return last == std::string_view::npos ? "" : scopeFromDottedName(path.substr(0, last));
}

std::string classWithoutPackage(std::string_view name) {
    return std::string(name.substr(name.rfind('.') + 1));
}

}  // namespace netloupe
