#include "app/render/fonts.h"

#include <QFontMetricsF>

#include "app/render/qt_types.h"

namespace netloupe {

namespace {

int pixelSizeOf(TextStyle style) {
    switch (style) {
        case TextStyle::Title: return 12;
        case TextStyle::Detail: return 11;
        default: return 10;
    }
}

}  // namespace

QFont interfaceFont(const QFont& desktopFont) {
    QFont font = desktopFont;
    font.setFamily(QStringLiteral("Inter"));
    font.setStyleHint(QFont::SansSerif);
    // Inter's ligatures would show the name "block3x3" as "block3×3".
    font.setStyleStrategy(QFont::PreferNoShaping);
    return font;
}

QFont fontOf(TextStyle style) {
    QFont font = interfaceFont({});
    font.setPixelSize(pixelSizeOf(style));
    font.setWeight(style == TextStyle::Title ? QFont::DemiBold : QFont::Normal);
    font.setItalic(style == TextStyle::InferredLabel);
    font.setHintingPreference(QFont::PreferNoHinting);
    font.setKerning(false);
    font.setStyleStrategy(QFont::StyleStrategy(QFont::PreferNoShaping | QFont::NoSubpixelAntialias));
    return font;
}

FontMetrics::FontMetrics() {
    for (const TextStyle style : {TextStyle::Title, TextStyle::Detail, TextStyle::Label}) {
        const QFontMetricsF metrics(fontOf(style));
        auto& advances = advances_[static_cast<std::size_t>(style)];
        for (char16_t code = u' '; code <= u'~'; ++code) {
            advances[code] = metrics.horizontalAdvance(QChar(code));
        }
        // Cards use these, and measuring on another thread would load the font again there.
        for (const char16_t code : std::u16string_view(u"×·…←→")) {
            advances[code] = metrics.horizontalAdvance(QChar(code));
        }
    }
}

double FontMetrics::widthOf(std::string_view text, TextStyle style) const {
    // Italics are as wide as upright letters.
    const auto& advances = advances_[static_cast<std::size_t>(std::min(style, TextStyle::Label))];
    const QString characters = toQt(text);
    double width = 0;
    for (const QChar character : characters) {
        if (character.unicode() >= advances.size() || advances[character.unicode()] == 0) {
            return QFontMetricsF(fontOf(style)).horizontalAdvance(characters);
        }
        width += advances[character.unicode()];
    }
    return width;
}

}  // namespace netloupe
