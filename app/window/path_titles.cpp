#include "app/window/path_titles.h"

#include "app/render/qt_paths.h"
#include "app/render/qt_types.h"
#include "core/text/file_titles.h"

namespace netloupe {

QStringList titlesOfPaths(const QStringList& paths) {
    std::vector<std::string> absolute;
    for (const QString& path : paths) {
        absolute.push_back(pathFromQt(absoluteQtPath(path)));
    }
    QStringList titles;
    for (const std::string& title : fileTitles(absolute)) {
        titles.append(toQt(title));
    }
    return titles;
}

}  // namespace netloupe
