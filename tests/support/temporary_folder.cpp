#include "tests/support/temporary_folder.h"

#include <cstdlib>
#include <fstream>
#include <sstream>

namespace netloupe::test {

TemporaryFolder::TemporaryFolder() {
    // The space and the umlaut are there so that every test with files also tries such paths.
    std::string pattern = std::filesystem::temp_directory_path() / "netloupe tëst XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) {
        throw std::runtime_error("cannot make " + pattern);
    }
    path_ = pattern;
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

std::string contentOf(const std::string& path) {
    std::ostringstream content;
    content << std::ifstream(path, std::ios::binary).rdbuf();
    return content.str();
}

}  // namespace netloupe::test
