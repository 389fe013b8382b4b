#include "app/window/document/overlays.h"

#include <algorithm>

#include "app/files/attachment_files.h"
#include "app/render/deployment_tints.h"
#include "app/render/qt_paths.h"

namespace netloupe {

bool Overlays::has(Topic topic) const {
    switch (topic) {
        case Topic::Support: return attachments_.support != nullptr;
        case Topic::NodeData: return attachments_.nodeData != nullptr;
        case Topic::Recording: return attachments_.recording != nullptr;
        default: return findings_ && !(*findings_->model)[graph_].nodes.empty();
    }
}

bool Overlays::isBusy() const {
    return colourJob_.isRunning() ||
           std::ranges::any_of(loadJobs_, [](const auto& job) { return job.second.isRunning(); });
}

void Overlays::setFindings(FindingsPtr findings) {
    const bool isNewVersion = findings_ && findings_->model != findings->model;
    findings_ = std::move(findings);
    if (isNewVersion) {
        std::ranges::for_each(loadJobs_, [](auto& job) { job.second.cancel(); });
        attachments_ = {};
        graph_ = mainGraph;
        if (colouring_ == Topic::NodeData || colouring_ == Topic::Recording) {
            colouring_.reset();
        }
        if (!supportPath_.isEmpty()) {
            startLoading(Topic::Support, supportPath_, false);
        }
    }
    if (isNewVersion || colouring_ == Topic::Precision) {
        colourAgain();
    }
}

void Overlays::setGraph(GraphId graph) {
    if (std::exchange(graph_, graph) != graph && colouring_ == Topic::Precision) {
        colourAgain();
    }
}

void Overlays::load(Topic topic, const QString& path) {
    startLoading(topic, path, true);
}

void Overlays::startLoading(Topic topic, const QString& path, bool isAnnounced) {
    const auto work = [topic, file = pathFromQt(path), model = findings_->model](const Progress& progress) {
        return Attachments{topic == Topic::Recording ? loadRecording(file, model, progress) : nullptr,
                           topic == Topic::NodeData ? loadNodeData(file, model, progress) : nullptr,
                           topic == Topic::Support ? loadSupport(file, model, progress) : nullptr};
    };
    loadJobs_[topic].onFailure = [this](const QString& explanation) { emit failed(explanation); };
    loadJobs_[topic].start(work, [this, topic, path, isAnnounced](const Attachments& read) {
        if (read.recording) {
            attachments_.recording = read.recording;
        } else if (read.nodeData) {
            attachments_.nodeData = read.nodeData;
            dataColumn_ = read.nodeData->usualColumn();
        } else {
            attachments_.support = read.support;
            supportPath_ = path;
        }
        colourAgain();
        if (isAnnounced) {
            emit loaded(topic);
        }
    });
}

void Overlays::setColouring(std::optional<Topic> topic) {
    colouring_ = topic;
    colourAgain();
}

void Overlays::colourAgain() {
    colourJob_.cancel();
    tinter_ = {};
    if (colouring_ && has(*colouring_)) {
        const auto work = [topic = *colouring_, findings = findings_, graph = graph_, attached = attachments_,
                           column = dataColumn_](const Progress& progress) {
            switch (topic) {
                case Topic::Support: return supportTints(*attached.support);
                case Topic::NodeData: return nodeDataTints(attached.nodeData, column);
                case Topic::Recording: return recordingTints(*attached.recording);
                default: return precisionTints(DescribedLayers(findings, graph, progress));
            }
        };
        colourJob_.start(work, [this](Tinter tinter) {
            tinter_ = std::move(tinter);
            emit changed();
        });
    }
    emit changed();
}

}  // namespace netloupe
