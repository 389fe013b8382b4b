#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QProcess>
#include <QStandardPaths>
#include <ostream>

#include "app/cli/command.h"
#include "app/files/atomic_file.h"
#include "app/files/file_errors.h"
#include "app/render/qt_paths.h"
#include "core/model/file_source.h"
#include "core/platform/installation.h"
#include "core/platform/paths.h"
#include "core/text/display_text.h"

namespace netloupe::cli {
namespace {

constexpr Option undoOption{"undo", "", "remove them again"};

struct DesktopFile {
    /// Below the user's folder for data.
    const char* folder;
    /// In the installation's folder share/netloupe/desktop.
    const char* name;
};

constexpr std::array desktopFiles{DesktopFile{"applications", "org.netloupe.Netloupe.desktop"},
                                  DesktopFile{"icons/hicolor/scalable/apps", "netloupe.svg"},
                                  DesktopFile{"mime/packages", "netloupe.xml"}};

/// The entry's own escapes lie over those of a command line.
QByteArray quotedForEntry(const std::string& path) {
    QByteArray quoted = QByteArray::fromStdString(path);
    for (const char* special : {"\\", "\"", "`", "$"}) {
        quoted.replace(special, QByteArray("\\") + special);
    }
    return '"' + quoted.replace("\\", "\\\\").replace("\n", "\\n").replace("%", "%%") + '"';
}

void install(const DesktopFile& file, const QString& target) {
    const std::string source = platform::sharedFilePath(std::string("desktop/") + file.name);
    QByteArray content =
        QByteArray::fromStdString(withFileName(source, [&] { return ByteRange(openFile(source)).readAll(); }));
    // The program need not be on the PATH.
    content.replace("\nExec=netloupe", "\nExec=" + quotedForEntry(platform::programPath().string()));
    QDir().mkpath(QFileInfo(target).path());
    writeAtomically(pathFromQt(target), [&](std::ostream& out) { out << content.toStdString(); });
}

/// Desktops read only the indexes that these tools write.
void updateIndex(const Invocation& call, const QString& tool, const QString& folder, const char* package) {
    if (!QFileInfo::exists(folder)) {
        return;
    }
    QProcess process;
    process.start(tool, {folder});
    if (!process.waitForFinished() || process.exitCode() != 0) {
        call.err << "netloupe: warning: " << tool.toStdString()
                 << " could not be run, so file types may not work. It is in the package " << package << ".\n";
    }
}

int installDesktop(const Invocation& call) {
    const QString data = QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation);
    for (const DesktopFile& file : desktopFiles) {
        const QString target = data + '/' + file.folder + '/' + file.name;
        if (!call.has(undoOption)) {
            install(file, target);
            call.out << "wrote " << printable(pathFromQt(target)) << '\n';
        } else if (QFile old(target); old.remove()) {
            call.out << "removed " << printable(pathFromQt(target)) << '\n';
        } else if (old.exists()) {
            throw Error("cannot remove " + printable(pathFromQt(target)) + ": " + old.errorString().toStdString());
        }
    }
    updateIndex(call, "update-mime-database", data + "/mime", "shared-mime-info");
    updateIndex(call, "update-desktop-database", data + "/applications", "desktop-file-utils");
    return Done;
}

}  // namespace

Command installDesktopCommand() {
    return {"install-desktop", "", "Give this user a menu entry, an icon and file types", {undoOption}, installDesktop};
}

}  // namespace netloupe::cli
