#pragma once

#include <cstdint>

#include "formats/format.h"

namespace netloupe::onnx {

enum class Syntax : std::uint8_t { Binary, Text, Json, OnnxText };

struct Encoding {
    Match match = Match::None;
    Syntax syntax = Syntax::Binary;
    bool bareTensor = false;
};

/// ONNX has no signature, so this judges by the file's top-level fields. It reads no more than it must.
Encoding detectEncoding(const Probe& probe);

}  // namespace netloupe::onnx
