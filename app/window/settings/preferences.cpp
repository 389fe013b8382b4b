#include "app/window/settings/preferences.h"

#include <QSettings>

#include "app/render/qt_paths.h"

namespace netloupe {
namespace {

constexpr int settingsVersion = 1;

QSettings openSettings() {
    return {QSettings::IniFormat, QSettings::UserScope, "netloupe", "netloupe"};
}

template <class Stored, class Visit>
void forEachSetting(Stored& preferences, Visit visit) {
    visit("view/weights", preferences.view.showWeights);
    visit("view/attributes", preferences.view.showAttributes);
    visit("view/names", preferences.view.showNames);
    visit("view/foldConstants", preferences.view.foldConstants);
    visit("view/foldShapes", preferences.view.foldShapes);
    visit("view/foldQuantization", preferences.view.foldQuantization);
    visit("view/theme", preferences.theme);
    visit("view/wheelZooms", preferences.wheelZooms);
    visit("window/minimap", preferences.showMinimap);
    visit("window/details", preferences.showDetails);
    visit("window/detailsWidth", preferences.detailsWidth);
    visit("window/geometry", preferences.geometry);
}

constexpr const char* recentFilesKey = "files/recent";

/// The file of settings is UTF-8, so a path that is not is stored as bytes.
QVariant storedPaths(const QStringList& paths) {
    if (QStringView(paths.join('/')).isValidUtf16()) {
        return paths;
    }
    QVariantList stored;
    for (const QString& path : paths) {
        stored.append(QStringView(path).isValidUtf16() ? QVariant(path) : QByteArray::fromStdString(pathFromQt(path)));
    }
    return stored;
}

QStringList pathsStoredIn(const QVariant& stored) {
    QStringList paths;
    // A list of one text is read back as that text.
    for (const QVariant& path : stored.typeId() == QMetaType::QString ? QVariantList{stored} : stored.toList()) {
        paths.append(pathToQt(path.toByteArray().toStdString()));
    }
    return paths;
}

QVariantMap settingsOf(const Preferences& preferences) {
    QVariantMap settings{{"view/direction", preferences.view.direction == Direction::Right ? "right" : "down"}};
    forEachSetting(preferences, [&](const char* key, const auto& value) { settings[key] = value; });
    settings[recentFilesKey] = storedPaths(preferences.recentFiles);
    return settings;
}

}  // namespace

Preferences Preferences::load() {
    const QSettings settings = openSettings();
    Preferences preferences;
    forEachSetting(preferences,
                   [&]<class T>(const char* key, T& value) { value = settings.value(key, value).template value<T>(); });
    preferences.view.direction = settings.value("view/direction") == "right" ? Direction::Right : Direction::Down;
    preferences.recentFiles = pathsStoredIn(settings.value(recentFilesKey));
    return preferences;
}

void Preferences::store(const Preferences& before) const {
    QSettings settings = openSettings();
    const QVariantMap old = settingsOf(before);
    const QVariantMap current = settingsOf(*this);
    for (auto entry = current.begin(); entry != current.end(); ++entry) {
        if (entry.value() != old[entry.key()]) {
            settings.setValue(entry.key(), entry.value());
            settings.setValue("version", std::max(settings.value("version").toInt(), settingsVersion));
        }
    }
    settings.sync();
    if (settings.status() == QSettings::AccessError) {
        qWarning("netloupe: cannot write the settings to %s", qUtf8Printable(settings.fileName()));
    }
}

void Preferences::addRecentFile(const QString& path) {
    constexpr qsizetype mostFiles = 10;
    const QString absolute = absoluteQtPath(path);
    recentFiles.removeAll(absolute);
    recentFiles.prepend(absolute);
    recentFiles = recentFiles.first(std::min(recentFiles.size(), mostFiles));
}

}  // namespace netloupe
