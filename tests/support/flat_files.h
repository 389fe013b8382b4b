#pragma once

#include <string>

namespace netloupe::test {

/// A FlatBuffer made by FlatBuffers' own parser from JSON, with one of our schemas, such as "mnn/mnn".
std::string flatBytes(const std::string& schema, const std::string& json, const char* rootType = nullptr);

/// "1, 2, 3", for a vector of bytes in such JSON.
std::string byteList(const std::string& bytes);

template <class Number>
std::string littleEndian(Number number) {
    return {reinterpret_cast<const char*>(&number), sizeof(number)};
}

}  // namespace netloupe::test
