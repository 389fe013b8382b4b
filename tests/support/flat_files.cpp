#include "tests/support/flat_files.h"

#include <array>
#include <filesystem>
#include <stdexcept>

#include <flatbuffers/idl.h>
#include <fmt/format.h>

#include "tests/support/temporary_folder.h"

namespace netloupe::test {

std::string flatBytes(const std::string& schema, const std::string& json, const char* rootType) {
    const std::filesystem::path path = NETLOUPE_TESTS_FOLDER "/../formats/" + schema + ".fbs";
    const std::string folder = path.parent_path();
    std::array<const char*, 2> includes{folder.c_str(), nullptr};
    flatbuffers::Parser parser;
    if (!parser.Parse(contentOf(path).c_str(), includes.data()) ||
        (rootType != nullptr && !parser.SetRootType(rootType)) || !parser.Parse(json.c_str())) {
        throw std::runtime_error(parser.error_.substr(parser.error_.rfind("error")));
    }
    return {reinterpret_cast<const char*>(parser.builder_.GetBufferPointer()), parser.builder_.GetSize()};
}

std::string byteList(const std::string& bytes) {
    return fmt::format("{}", fmt::join(std::vector<unsigned char>(bytes.begin(), bytes.end()), ", "));
}

}  // namespace netloupe::test
