#pragma once

#include <deque>

#include "core/model/progress.h"
#include "formats/pickle/object.h"

namespace netloupe::pickle {

struct Pickle {
    /// Owns every object.
    std::deque<Object> objects;
    const Object* root = nullptr;
    /// Of the bytes that it took.
    std::uint64_t size = 0;

    bool mentionsModule(std::string_view prefix) const;
};

/// Reads the pickle at the start of `bytes`, in any protocol. Nothing is imported or called. Throws FormatError.
Pickle unpickle(const ByteRange& bytes, const Progress& progress = {});

/// Judges by the first few instructions.
bool looksLikePickle(const ByteRange& bytes);

/// Whether it is a pickle whose first objects come from a module that starts so, such as "torch.".
bool isPickleOfModule(const ByteRange& bytes, std::string_view prefix);

}  // namespace netloupe::pickle
