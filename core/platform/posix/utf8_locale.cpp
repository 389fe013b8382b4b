#include "core/platform/utf8_locale.h"

#include <clocale>

#ifdef __APPLE__
#include <xlocale.h>
#endif

#include "core/platform/system.h"

namespace netloupe::platform {

Utf8Locale::Utf8Locale() {
    static locale_t utf8 = ::newlocale(LC_CTYPE_MASK, isMacos ? "UTF-8" : "C.UTF-8", nullptr);
    previous_ = ::uselocale(utf8);
}

Utf8Locale::~Utf8Locale() {
    ::uselocale(static_cast<locale_t>(previous_));
}

}  // namespace netloupe::platform
