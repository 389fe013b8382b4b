#pragma once

#include <cstdint>

#include "formats/binary/paged_bytes.h"

namespace google::protobuf {
class Descriptor;
}

namespace netloupe {

enum class WireType : std::uint8_t { Varint = 0, Fixed64 = 1, Delimited = 2, Fixed32 = 5 };

/// Where one field of a protobuf message lies.
struct WireField {
    int number = 0;
    WireType type = WireType::Varint;
    std::uint64_t start = 0;
    std::uint64_t payload = 0;
    /// As claimed: it can lie past the end of the message or the file.
    std::uint64_t end = 0;
    std::uint64_t varint = 0;

    std::uint64_t size() const { return end - payload; }
};

/// Throws FormatError if no field starts at `at`.
WireField readWireField(PagedBytes& bytes, std::uint64_t at);

/// Whether the message has a field of that number, stored in that way.
bool fitsSchema(const google::protobuf::Descriptor& message, const WireField& field);

}  // namespace netloupe
