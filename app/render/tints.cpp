#include "app/render/tints.h"

namespace netloupe {

CardColors tintedCard(const QColor& tint, const Theme& theme) {
    if (!tint.isValid()) {
        return {mixed(theme.surface, theme.edge, 0.1), theme.faintText, mixed(theme.surface, theme.edge, 0.5)};
    }
    return {tint, qGray(tint.rgb()) > 140 ? QColor(0x20, 0x18, 0x10) : QColor(Qt::white), tint.darker(125)};
}

}  // namespace netloupe
