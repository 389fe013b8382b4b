#pragma once

#include <string>

#include "core/model/errors.h"
#include "core/model/source.h"

namespace netloupe {

class SideFileError : public Error {
public:
    enum Reason { Missing, OutsideFolder };

    SideFileError(Reason reason, const std::string& message) : Error(message), reason_(reason) {}

    const char* warningCode() const { return reason_ == Missing ? "missing-data-file" : "data-file-outside-folder"; }

private:
    Reason reason_;
};

/// Throws Error unless `path` is a regular file that can be read.
SourcePtr openFile(const std::string& path);

}  // namespace netloupe
