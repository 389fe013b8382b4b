#include "app/window/settings/preferences.h"

#include <QFileInfo>
#include <QSettings>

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
    visit("files/recent", preferences.recentFiles);
}

QVariantMap settingsOf(const Preferences& preferences) {
    QVariantMap settings{{"view/direction", preferences.view.direction == Direction::Right ? "right" : "down"}};
    forEachSetting(preferences, [&](const char* key, const auto& value) { settings[key] = value; });
    return settings;
}

}  // namespace

Preferences Preferences::load() {
    const QSettings settings = openSettings();
    Preferences preferences;
    forEachSetting(preferences,
                   [&]<class T>(const char* key, T& value) { value = settings.value(key, value).template value<T>(); });
    preferences.view.direction = settings.value("view/direction") == "right" ? Direction::Right : Direction::Down;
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
}

void Preferences::addRecentFile(const QString& path) {
    constexpr qsizetype mostFiles = 10;
    const QString absolute = QFileInfo(path).absoluteFilePath();
    recentFiles.removeAll(absolute);
    recentFiles.prepend(absolute);
    recentFiles = recentFiles.first(std::min(recentFiles.size(), mostFiles));
}

}  // namespace netloupe
