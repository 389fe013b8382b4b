#pragma once

#include <QObject>

#include "app/window/widgets/job.h"
#include "core/analysis/findings.h"

namespace netloupe {

/// Keeps the shapes and costs of a tab's model in step with the sizes and the profile that the user gives.
class Analyst : public QObject {
    Q_OBJECT

public:
    Analyst(InputSizes sizes, QObject* parent);

    /// Null until there is a model.
    const FindingsPtr& findings() const { return findings_; }
    const InputSizes& sizes() const { return sizes_; }
    std::optional<Measure> heat() const { return heat_; }
    bool isBusy() const { return job_.isRunning() || profileJob_.isRunning(); }

    /// Takes another model, and analyses it unless that has been done.
    void take(FindingsPtr findings);
    void setSizes(InputSizes sizes);
    /// Then colours by time.
    void loadProfile(const QString& path);
    void setHeat(std::optional<Measure> measure);

signals:
    void changed();
    void failed(const QString& explanation);

private:
    void update();

    InputSizes sizes_;
    FindingsPtr findings_;
    std::shared_ptr<const Profile> profile_;
    std::optional<Measure> heat_;
    Job job_;
    Job profileJob_;
};

}  // namespace netloupe
