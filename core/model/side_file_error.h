#pragma once

#include <string>

#include "core/model/errors.h"

namespace netloupe {

class SideFileError : public Error {
public:
    enum Reason { Missing, OutsideFolder };

    SideFileError(Reason reason, const std::string& message) : Error(message), reason_(reason) {}

    const char* warningCode() const { return reason_ == Missing ? "missing-data-file" : "data-file-outside-folder"; }

private:
    Reason reason_;
};

}  // namespace netloupe
