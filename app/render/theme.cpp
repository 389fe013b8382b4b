#include "app/render/theme.h"

namespace netloupe {
namespace {

CardColors cardColors(QRgb fill, QRgb text, bool onDark) {
    const QColor border = onDark ? mixed(fill, Qt::white, 0.16) : mixed(fill, Qt::black, 0.2);
    return {fill, text, border};
}

}  // namespace

// Operators that do a network's work are strong, and the glue between them is pale, so that structure shows from
// afar. Hues that colour-blind readers confuse differ in lightness. The order is that of Category.

const Theme& Theme::light() {
    constexpr QRgb ink = 0x1D2430;
    constexpr QRgb white = 0xFFFFFF;
    const auto card = [](QRgb fill, QRgb title) { return cardColors(fill, title, false); };
    static const Theme theme{
        .isDark = false,
        .canvas = 0xF6F7F9,
        .surface = white,
        .chrome = 0xECEEF2,
        .border = 0xCDD2DB,
        .text = ink,
        .faintText = 0x636D7E,
        .edge = 0x7C8696,
        .accent = 0x0B66D6,
        .warning = 0xA54A00,
        .pill = {white, ink, 0x7C8696},
        .categories = {card(0x5A6375, white), card(0x2166B8, white), card(0x4B2C85, white), card(0xC44E24, white),
                       card(0x0D7A68, white), card(0x7CC6EE, ink), card(0xDCE2EC, ink), card(0xF5E8C4, ink),
                       card(0xC3E3CB, ink), card(0xEFB22D, ink), card(0x86264F, white), card(white, ink)},
    };
    return theme;
}

const Theme& Theme::dark() {
    constexpr QRgb ink = 0x12151A;
    constexpr QRgb white = 0xFFFFFF;
    constexpr QRgb pale = 0xE3E7EE;
    const auto card = [](QRgb fill, QRgb title) { return cardColors(fill, title, true); };
    static const Theme theme{
        .isDark = true,
        .canvas = 0x15171C,
        .surface = 0x20232A,
        .chrome = 0x292D36,
        .border = 0x3E4450,
        .text = pale,
        .faintText = 0x9AA3B3,
        .edge = 0x778192,
        .accent = 0x62A8FF,
        .warning = 0xF2B04E,
        .pill = {0x20232A, pale, 0x8791A2},
        .categories = {card(0x646E80, white), card(0x2E6FC0, white), card(0xB9A0EE, ink), card(0xBF512B, white),
                       card(0x137E6C, white), card(0x7CC6EE, ink), card(0x39414F, pale), card(0x554A2D, pale),
                       card(0x254535, pale), card(0xE3AB30, ink), card(0xA23C6B, white), card(0x20232A, pale)},
    };
    return theme;
}

QColor mixed(const QColor& first, const QColor& second, double share) {
    const auto channel = [&](int from, int to) { return qRound(from + (to - from) * share); };
    return {channel(first.red(), second.red()), channel(first.green(), second.green()),
            channel(first.blue(), second.blue())};
}

}  // namespace netloupe
