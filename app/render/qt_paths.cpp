#include "app/render/qt_paths.h"

#include <QDir>

#include <utf8.h>

#include "core/platform/path_text.h"
#include "core/platform/paths.h"
#include "core/platform/system.h"

namespace netloupe {

namespace {

constexpr char16_t surrogateOfByteZero = 0xDC00;

}  // namespace

QString pathToQt(std::string_view path) {
    QString text;
    while (!path.empty()) {
        const std::size_t valid = std::min(utf8::find_invalid(path), path.size());
        // Qt would drop a byte-order mark at the start.
        text += QStringView(utf8::utf8to16(path.substr(0, valid)));
        if (valid < path.size()) {
            text += QChar(surrogateOfByteZero + static_cast<unsigned char>(path[valid]));
        }
        path.remove_prefix(std::min(valid + 1, path.size()));
    }
    return text;
}

std::string pathFromQt(const QString& path) {
    std::string bytes;
    qsizetype start = 0;
    for (qsizetype at = 0; at < path.size(); ++at) {
        if (path[at].isLowSurrogate() && (at == 0 || !path[at - 1].isHighSurrogate())) {
            bytes += path.sliced(start, at - start).toStdString();
            bytes += static_cast<char>(path[at].cell());
            start = at + 1;
        }
    }
    return bytes + path.sliced(start).toStdString();
}

QString pathInUrl(const QUrl& url) {
    // Only elsewhere can a path have bytes that are no text.
    if (platform::isWindows || (!url.host().isEmpty() && url.host() != "localhost")) {
        return url.toLocalFile();
    }
    return pathToQt(QByteArray::fromPercentEncoding(url.path(QUrl::FullyEncoded).toLatin1()).toStdString());
}

QByteArray urlOfPath(const QString& path) {
    if constexpr (platform::isWindows) {
        return QUrl::fromLocalFile(absoluteQtPath(path)).toEncoded();
    }
    return "file://" + QByteArray::fromStdString(pathFromQt(absoluteQtPath(path))).toPercentEncoding("/");
}

QString absoluteQtPath(const QString& path) {
    const std::string bytes = pathFromQt(path);
    if (bytes.empty() || platform::startsInDeletedFolder(bytes)) {
        return path;
    }
    return QDir::cleanPath(pathToQt(platform::textOf(platform::absolutePath(bytes))));
}

}  // namespace netloupe
