#include "core/platform/path_text.h"

#include <algorithm>
#include <array>
#include <cctype>

#include "core/platform/system.h"

namespace netloupe::platform {
namespace {

bool namesDevice(std::string_view part) {
    // "nul .txt" is the device too.
    std::string stem(part.substr(0, part.find('.')));
    stem.erase(stem.find_last_not_of(' ') + 1);
    std::ranges::transform(stem, stem.begin(), [](unsigned char letter) { return std::tolower(letter); });
    constexpr std::array devices{"aux", "con", "conin$", "conout$", "nul", "prn"};
    constexpr std::array numbers{"0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "¹", "²", "³"};
    const bool isPort =
        (stem.starts_with("com") || stem.starts_with("lpt")) && std::ranges::count(numbers, stem.substr(3)) > 0;
    return isPort || std::ranges::count(devices, stem) > 0;
}

}  // namespace

std::string textOf(const std::filesystem::path& path) {
    std::string text = path.string();
    if constexpr (isWindows) {
        std::ranges::replace(text, '\\', '/');
    }
    return text;
}

std::string normalText(const std::filesystem::path& path) {
    // The standard library would take the two slashes of a share for one.
    const bool isOnShare = isWindows && textOf(path).starts_with("//");
    const std::string normal = textOf(path.lexically_normal());
    return isOnShare && !normal.starts_with("//") ? '/' + normal : normal;
}

bool isSpecialOnWindows(std::string_view name) {
    if (name.find_first_of("/\\") == 0 || name.find(':') != std::string_view::npos) {
        return true;
    }
    while (!name.empty()) {
        const std::string_view part = name.substr(0, name.find_first_of("/\\"));
        // Windows drops these from the end, so that ".. " could lead up.
        const bool endsOddly = part != "." && part != ".." && (part.ends_with('.') || part.ends_with(' '));
        if (endsOddly || namesDevice(part)) {
            return true;
        }
        name.remove_prefix(std::min(part.size() + 1, name.size()));
    }
    return false;
}

}  // namespace netloupe::platform
