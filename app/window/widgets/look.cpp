#include "app/window/widgets/look.h"

#include <QApplication>
#include <QPalette>
#include <QProxyStyle>
#include <QToolTip>

#include "app/render/fonts.h"
#include "app/render/qt_types.h"
#include "app/window/widgets/icons.h"
#include "resources/embedded.h"

namespace netloupe {
namespace {

/// Fusion's own picture ignores the theme, and reading it loads every plugin for images while the window starts.
class WindowStyle : public QProxyStyle {
public:
    WindowStyle() : QProxyStyle(QStringLiteral("Fusion")) {}

    QIcon standardIcon(StandardPixmap icon, const QStyleOption* option, const QWidget* widget) const override {
        return icon == SP_ToolBarHorizontalExtensionButton ? symbolIcon("more")
                                                           : QProxyStyle::standardIcon(icon, option, widget);
    }
};

QPalette paletteOf(const Theme& theme) {
    QPalette palette(theme.chrome, theme.chrome);
    for (const QPalette::ColorRole role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, theme.text);
        palette.setColor(QPalette::Disabled, role, mixed(theme.text, theme.chrome, 0.65));
    }
    palette.setColor(QPalette::Base, theme.surface);
    palette.setColor(QPalette::ToolTipBase, theme.surface);
    palette.setColor(QPalette::AlternateBase, mixed(theme.surface, theme.chrome, 0.45));
    palette.setColor(QPalette::PlaceholderText, theme.faintText);
    palette.setColor(QPalette::Link, theme.accent);
    palette.setColor(QPalette::Highlight, mixed(theme.surface, theme.accent, 0.28));
    palette.setColor(QPalette::HighlightedText, theme.text);
    return palette;
}

QString styleSheetOf(const Theme& theme) {
    QString sheet = toQt(embedded::styleSheet());
    for (const auto& [name, color] : {std::pair("@canvas", theme.canvas),
                                      {"@surface", theme.surface},
                                      {"@chrome", theme.chrome},
                                      {"@border", theme.border},
                                      {"@faint", theme.faintText},
                                      {"@text", theme.text},
                                      {"@accent", theme.accent},
                                      {"@warning", theme.warning},
                                      {"@notice", mixed(theme.surface, theme.warning, 0.16)},
                                      {"@hover", mixed(theme.chrome, theme.text, 0.1)},
                                      {"@handle", mixed(theme.canvas, theme.text, 0.25)}}) {
        sheet.replace(name, color.name());
    }
    return sheet;
}

}  // namespace

const Theme& desktopTheme() {
    static const bool isDark = QApplication::palette().color(QPalette::Window).lightness() < 128;
    return isDark ? Theme::dark() : Theme::light();
}

void applyLook(const Theme& theme) {
    desktopTheme();
    if (qApp->styleSheet().isEmpty()) {
        QApplication::setStyle(new WindowStyle);
        QApplication::setFont(interfaceFont(QApplication::font()));
    }
    QApplication::setPalette(paletteOf(theme));
    QToolTip::setPalette(QApplication::palette());
    qApp->setStyleSheet(styleSheetOf(theme));
    // Some systems have fonts of their own for these, which come back with each style sheet.
    for (const char* kind : {"QAbstractItemView", "QHeaderView", "QListView", "QMenu", "QMenuBar", "QMessageBox",
                             "QStatusBar", "QTipLabel"}) {
        if (QApplication::font(kind) != QApplication::font()) {
            QApplication::setFont(QApplication::font(), kind);
        }
    }
}

}  // namespace netloupe
