#pragma once

#include <QString>
#include <QUrl>
#include <string>
#include <string_view>

namespace netloupe {

// A path is any bytes. In a QString, each byte that is not part of a UTF-8 character stands as a lone surrogate, as it
// does in Python. Qt's own classes cannot open such a path, so only core/platform may be asked about it.

QString pathToQt(std::string_view path);
std::string pathFromQt(const QString& path);

/// These two are for a file:// URL.
QString pathInUrl(const QUrl& url);
QByteArray urlOfPath(const QString& path);

/// From the working folder, and without "." and "..".
QString absoluteQtPath(const QString& path);

}  // namespace netloupe
