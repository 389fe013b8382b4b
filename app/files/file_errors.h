#pragma once

#include "core/model/errors.h"
#include "core/text/display_text.h"

namespace netloupe {

/// Runs `work`, and puts the file's name before the message of any Error.
template <class Work>
auto withFileName(const std::string& file, Work work) {
    try {
        return work();
    } catch (const Error& error) {
        throw Error(printable(file) + ": " + error.what());
    }
}

}  // namespace netloupe
