#include "app/render/tints.h"

#include <cmath>

namespace netloupe {

double HeatSteps::boundOf(std::size_t step) const {
    return std::ldexp(highest, static_cast<int>(step + 1 - heatColors.size()));
}

QColor HeatSteps::colorOf(double amount) const {
    std::size_t step = 0;
    while (amount > boundOf(step) && step + 1 < heatColors.size()) {
        ++step;
    }
    return heatColors[step];
}

CardColors tintedCard(const QColor& tint, const Theme& theme) {
    if (!tint.isValid()) {
        return {mixed(theme.surface, theme.edge, 0.1), theme.faintText, mixed(theme.surface, theme.edge, 0.5)};
    }
    return {tint, qGray(tint.rgb()) > 140 ? QColor(0x20, 0x18, 0x10) : QColor(Qt::white), tint.darker(125)};
}

}  // namespace netloupe
