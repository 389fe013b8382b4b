#include "formats/containers/folder.h"

#include <algorithm>

#include "core/text/display_text.h"

namespace netloupe {

std::vector<std::string> Folder::names() const {
    constexpr std::size_t mostEntries = 100'000;
    using Walk = std::filesystem::recursive_directory_iterator;
    std::vector<std::string> names;
    std::size_t entries = 0;
    std::error_code error;
    for (Walk entry(path_, error); !error && entry != Walk(); entry.increment(error)) {
        if (++entries > mostEntries) {
            throw Error("the folder holds more than " + counted(mostEntries, "file") + ", which is the limit");
        }
        if (std::error_code ignored; entry->is_regular_file(ignored)) {
            names.push_back(entry->path().lexically_relative(path_).generic_string());
        }
    }
    if (error) {
        throw Error("the folder cannot be listed: " + error.message());
    }
    std::ranges::sort(names);
    return names;
}

bool Folder::contains(const std::string& name) const {
    std::error_code error;
    return std::filesystem::is_regular_file(path_ / name, error);
}

}  // namespace netloupe
