#pragma once

namespace netloupe::platform {

/// While it lives, C libraries on this thread take text to be UTF-8, whatever the user's locale is.
class Utf8Locale {
public:
    Utf8Locale();
    Utf8Locale(const Utf8Locale&) = delete;
    Utf8Locale& operator=(const Utf8Locale&) = delete;
    ~Utf8Locale();

private:
    void* previous_;
};

}  // namespace netloupe::platform
