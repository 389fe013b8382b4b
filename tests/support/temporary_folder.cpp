#include "tests/support/temporary_folder.h"

#include <fstream>
#include <random>
#include <sstream>

namespace netloupe::test {

TemporaryFolder::TemporaryFolder() {
    // The space and the umlaut are there so that every test with files also tries such paths.
    std::random_device random;
    do {
        path_ = std::filesystem::temp_directory_path() / ("netloupe tëst " + std::to_string(random()));
    } while (!std::filesystem::create_directory(path_));
    std::filesystem::permissions(path_, std::filesystem::perms::owner_all);
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::string TemporaryFolder::write(const std::string& name, std::string_view bytes) const {
    std::filesystem::create_directories((path_ / name).parent_path());
    std::ofstream(path_ / name, std::ios::binary) << bytes;
    return pathOf(name);
}

std::string contentOf(const std::filesystem::path& path) {
    std::ostringstream content;
    content << std::ifstream(path, std::ios::binary).rdbuf();
    return content.str();
}

}  // namespace netloupe::test
