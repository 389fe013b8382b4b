#include "app/cli/bundle.h"

#include <QFontDatabase>
#include <QFontInfo>

#include "core/platform/folder_listing.h"
#include "core/platform/installation.h"
#include "core/platform/path_text.h"
#include "core/platform/paths.h"
#include "core/platform/system.h"

namespace netloupe::cli {
namespace {

void setOrUnset(const char* name, const QByteArray& value) {
    if (value.isNull()) {
        qunsetenv(name);
    } else {
        qputenv(name, value);
    }
}

}  // namespace

BundleEnvironment::BundleEnvironment() {
    const std::string fonts = platform::sharedFilePath("fonts.conf");
    if (!platform::isWindows && !platform::exists(fonts)) {
        return;
    }
    // Importing OpenCV sets the last two for its own Qt, and conda's environments set the first.
    for (const char* name : {"QT_PLUGIN_PATH", "QT_QPA_PLATFORM_PLUGIN_PATH", "QT_QPA_FONTDIR"}) {
        before_[name] = qgetenv(name);
        qunsetenv(name);
    }
    constexpr const char* fontsVariable = "FONTCONFIG_FILE";
    before_[fontsVariable] = qgetenv(fontsVariable);
    qputenv(fontsVariable, QByteArray::fromStdString(fonts));
    // The bundled libraries would look for the keyboard's tables in the folder where they were built.
    for (const auto& [name, folder] :
         {std::pair("XKB_CONFIG_ROOT", "/usr/share/X11/xkb"), {"XLOCALEDIR", "/usr/share/X11/locale"}}) {
        if (!qEnvironmentVariableIsSet(name)) {
            qputenv(name, folder);
        }
    }
}

BundleEnvironment::~BundleEnvironment() {
    if (!before_.empty()) {
        // Fontconfig reads its settings when the first font is needed.
        QFontInfo(QFont()).family();
    }
    for (const auto& [name, value] : before_) {
        setOrUnset(name, value);
    }
}

void addBundledFonts() {
    if constexpr (!platform::isFreeDesktop) {
        constexpr std::size_t mostFonts = 16;
        for (const platform::FolderEntry& font :
             platform::listFolder(platform::sharedFilePath("fonts"), mostFonts).entries) {
            QFontDatabase::addApplicationFont(QString::fromStdString(platform::textOf(font.path)));
        }
    }
}

}  // namespace netloupe::cli
