#include "tests/support/source_files.h"

#include <algorithm>
#include <cctype>
#include <filesystem>

namespace netloupe::test {

std::vector<std::string> sourceFilesIn(const std::string& folder) {
    std::vector<std::string> paths;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(sourcePath(folder))) {
        if (entry.is_regular_file()) {
            paths.push_back(entry.path().generic_string());
        }
    }
    return paths;
}

std::vector<std::string_view> identifiersIn(std::string_view text) {
    const auto belongs = [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; };
    std::vector<std::string_view> words;
    auto start = std::ranges::find_if(text, belongs);
    while (start != text.end()) {
        const auto end = std::find_if_not(start, text.end(), belongs);
        words.emplace_back(start, end);
        start = std::find_if(end, text.end(), belongs);
    }
    return words;
}

}  // namespace netloupe::test
