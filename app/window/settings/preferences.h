#pragma once

#include <QByteArray>
#include <QStringList>

#include "core/diagram/diagram.h"

namespace netloupe {

/// What the window remembers between runs; docs/guide.md lists the stored keys.
struct Preferences {
    ViewOptions view;
    /// "light", "dark", or empty to follow the desktop.
    QString theme;
    bool wheelZooms = true;
    bool showMinimap = true;
    bool showDetails = true;
    int detailsWidth = 360;
    QByteArray geometry;
    /// The latest first.
    QStringList recentFiles;

    static Preferences load();
    /// Writes only what differs from `before`, so that a command-line option, or another window's change, is not stored
    /// or undone in passing.
    void store(const Preferences& before) const;
    void addRecentFile(const QString& path);
};

}  // namespace netloupe
