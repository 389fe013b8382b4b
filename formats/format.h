#pragma once

#include <cstdint>
#include <functional>
#include <stop_token>
#include <string_view>

#include "core/model/errors.h"
#include "core/model/model.h"
#include "core/model/source.h"
#include "formats/abilities.h"

namespace netloupe {

/// How sure a format is that a file is its own. The surest reads it.
enum class Match : std::uint8_t { None, Plausible, Structure, Signature };

/// A reader keeps no state. Both functions may throw Error.
struct FormatReader {
    Match (*match)(const ByteRange& file);
    Model (*read)(const ByteRange& file, const Progress& progress);
    /// The address of the format's own description of an operator. May be null.
    std::string (*referenceFor)(const OperatorInfo& info) = nullptr;
    /// Null unless the format has that ability.
    const Extraction* extraction = nullptr;
    const TensorWriter* tensorWriter = nullptr;
};

/// A reader, with what its call of netloupe_format declares.
struct Format : FormatReader {
    std::string_view id;
    std::string_view name;
    /// Separated by spaces. They only choose which files to look at: content decides the format.
    std::string_view extensions;
};

}  // namespace netloupe
