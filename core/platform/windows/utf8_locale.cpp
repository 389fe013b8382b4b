#include "core/platform/utf8_locale.h"

namespace netloupe::platform {

// The program's manifest makes UTF-8 its code page, and libarchive is built to go by that.
Utf8Locale::Utf8Locale() : previous_(nullptr) {}
Utf8Locale::~Utf8Locale() {}

}  // namespace netloupe::platform
