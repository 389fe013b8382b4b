#pragma once

#include <QObject>

#include "app/render/tints.h"
#include "app/window/widgets/job.h"
#include "core/analysis/findings.h"
#include "core/pages/attachments.h"

namespace netloupe {

/// What can be listed below the graph. All but the memory can also colour it, and the last three need a file.
enum class Topic : std::uint8_t { Memory, Precision, Support, NodeData, Recording };

/// The user's own files about a model, and the colours that they or its precisions give it.
class Overlays : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

    const Attachments& attachments() const { return attachments_; }
    bool has(Topic topic) const;
    std::optional<Topic> colouring() const { return colouring_; }
    std::size_t dataColumn() const { return dataColumn_; }
    /// Empty without a colouring, and while it is worked out.
    const Tinter& tinter() const { return tinter_; }
    bool isBusy() const;

    /// What was measured on another version of the model is dropped, since it would mislead.
    void setFindings(FindingsPtr findings);
    /// The one on show.
    void setGraph(GraphId graph);
    void load(Topic topic, const QString& path);
    void setColouring(std::optional<Topic> topic);
    /// For the next colouring by node data.
    void setDataColumn(std::size_t column) { dataColumn_ = column; }

signals:
    void changed();
    void loaded(netloupe::Topic topic);
    void failed(const QString& explanation);

private:
    void startLoading(Topic topic, const QString& path, bool isAnnounced);
    void colourAgain();

    FindingsPtr findings_;
    GraphId graph_ = mainGraph;
    Attachments attachments_;
    QString supportPath_;
    std::optional<Topic> colouring_;
    std::size_t dataColumn_ = 0;
    Tinter tinter_;
    std::map<Topic, Job> loadJobs_;
    Job colourJob_;
};

}  // namespace netloupe
