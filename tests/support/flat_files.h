#pragma once

#include <memory>
#include <string>

namespace flatbuffers {
class Parser;
}

namespace netloupe::test {

/// A FlatBuffer made by FlatBuffers' own parser from JSON, with one of our schemas, such as "mnn/mnn".
std::string flatBytes(const std::string& schema, const std::string& json, const char* rootType = nullptr);

/// The same for many buffers, since parsing a schema takes far longer than writing one.
class FlatWriter {
public:
    explicit FlatWriter(const std::string& schema, const char* rootType = nullptr);
    FlatWriter(const FlatWriter&) = delete;
    FlatWriter& operator=(const FlatWriter&) = delete;
    ~FlatWriter();

    const flatbuffers::Parser& parser() const { return *parser_; }
    std::string bytesOf(const std::string& json);

private:
    std::unique_ptr<flatbuffers::Parser> parser_;
};

/// "1, 2, 3", for a vector of bytes in such JSON.
std::string byteList(const std::string& bytes);

template <class Number>
std::string littleEndian(Number number) {
    return {reinterpret_cast<const char*>(&number), sizeof(number)};
}

}  // namespace netloupe::test
