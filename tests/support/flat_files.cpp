#include "tests/support/flat_files.h"

#include <array>
#include <filesystem>
#include <stdexcept>

#include <flatbuffers/idl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tests/support/temporary_folder.h"

namespace netloupe::test {

namespace {

void expectParsed(bool isParsed, const flatbuffers::Parser& parser) {
    if (!isParsed) {
        throw std::runtime_error(parser.error_);
    }
}

}  // namespace

FlatWriter::FlatWriter(const std::string& schema, const char* rootType)
    : parser_(std::make_unique<flatbuffers::Parser>()) {
    const std::filesystem::path path = NETLOUPE_TESTS_FOLDER "/../formats/" + schema + ".fbs";
    const std::string folder = path.parent_path().string();
    std::array<const char*, 2> includes{folder.c_str(), nullptr};
    expectParsed(parser_->Parse(contentOf(path).c_str(), includes.data()), *parser_);
    expectParsed(rootType == nullptr || parser_->SetRootType(rootType), *parser_);
}

FlatWriter::~FlatWriter() = default;

std::string FlatWriter::bytesOf(const std::string& json) {
    expectParsed(parser_->Parse(json.c_str()), *parser_);
    return {reinterpret_cast<const char*>(parser_->builder_.GetBufferPointer()), parser_->builder_.GetSize()};
}

std::string flatBytes(const std::string& schema, const std::string& json, const char* rootType) {
    return FlatWriter(schema, rootType).bytesOf(json);
}

std::string byteList(const std::string& bytes) {
    return fmt::format("{}", fmt::join(std::vector<unsigned char>(bytes.begin(), bytes.end()), ", "));
}

}  // namespace netloupe::test
