#pragma once

#include <QObject>
#include <QTimer>

#include "app/render/tints.h"
#include "app/window/document/change_watcher.h"
#include "app/window/document/open_request.h"
#include "app/window/document/overlays.h"
#include "core/analysis/findings.h"

namespace netloupe {

struct ModelReading;

/// An open file: the latest version of its model, and all that lies over it, such as shapes, costs, times and colours.
/// It knows no view. Views observe it, and ask it for changes.
class Document : public QObject {
    Q_OBJECT

public:
    /// Starts reading the file.
    Document(OpenRequest request, QObject* parent);

    const OpenRequest& request() const { return request_; }
    /// Short enough for a tab.
    QString fileName() const;
    /// These two are null until the file has been read.
    const FindingsPtr& findings() const { return findings_; }
    ModelPtr model() const { return findings_ ? findings_->model : nullptr; }
    /// The paths of the models to choose from, if the request names a folder that has several.
    const std::vector<std::string>& choices() const { return choices_; }
    const InputSizes& sizes() const { return sizes_; }
    std::optional<Measure> heat() const { return heat_; }
    Overlays& overlays() const { return *overlays_; }
    /// The heat, or else the colours of the overlays, or else the marks. Empty for the colours of the categories.
    Tinter tinter() const;
    bool isBusy() const {
        return readJob_.isRunning() || analysisJob_.isRunning() || profileJob_.isRunning() || overlays_->isBusy() ||
               analysisDelay_.isActive();
    }

    /// Reads the file again, as it also does by itself when the file changes.
    void read();
    /// The same, even if the file looks half written.
    void readWhatIsThere();
    /// The latest reading was refused for looking half written.
    bool isUnfinished() const { return isUnfinished_; }
    /// Starts the work that would have delayed that picture. The analysis waits until it has been painted too.
    void noteFirstPicture();
    void notePainted();
    void setSizes(InputSizes sizes);
    /// Then colours by time.
    void loadProfile(const QString& path);
    void setHeat(std::optional<Measure> measure);
    /// In place of any heat.
    void setColouring(Topic topic);
    void setMarks(Tinter marks);

signals:
    void readingStarted();
    void readingProgressed(double share);
    /// The version before, if there is one, stays.
    void readingFailed(const QString& explanation);
    /// There is a model, and nothing has been shown yet.
    void opened(const netloupe::Place& start);
    /// A newer version has taken the place of one that has been shown.
    void reloaded();
    /// The model is the same.
    void overlaysChanged();
    void analysisFailed(const QString& explanation);
    void profileFailed(const QString& path, const QString& explanation);

private:
    void startReading(ModelPtr earlier);
    void take(ModelReading reading);
    void analyseIfNeeded();
    void analyseAgain();

    OpenRequest request_;
    InputSizes sizes_;
    FindingsPtr findings_;
    std::vector<std::string> choices_;
    std::shared_ptr<const Profile> profile_;
    std::optional<Measure> heat_;
    Overlays* overlays_;
    Tinter marks_;
    bool hasBeenShown_ = false;
    bool isUnfinished_ = false;
    ChangeWatcher watcher_;
    QTimer analysisDelay_;
    Job readJob_;
    Job analysisJob_;
    Job profileJob_;
};

}  // namespace netloupe
