#pragma once

#include <QDialog>

#include "app/render/export.h"
#include "app/window/dialogs/page_saving.h"
#include "app/window/navigation/node_sets.h"
#include "app/window/widgets/job.h"

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QLabel;

namespace netloupe {

class Explorer;
class SceneMaker;

/// Chooses what to export and how, with a preview, and then saves it or copies it.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    /// `sets` are the parts to offer.
    ExportDialog(const Explorer& explorer, const std::vector<NodeSet>& sets, QWidget* parent);

    /// Adds the comparison of two models to the parts. It can only be a page.
    void offerComparison(const std::array<const Explorer*, 2>& sides, ComparisonResultsPtr results);

    bool isUpToDate() const { return !previewJob_.isRunning() && !copyJob_.isRunning(); }

private:
    /// A part of the graph that can be exported.
    struct Part {
        std::optional<Rect> area;
        /// Laid out anew, by themselves.
        std::shared_ptr<const std::vector<bool>> nodes;
        bool isComparison = false;
    };

    void addParts(const Rect& visible, const std::vector<NodeSet>& sets);
    ExportOptions options() const;
    bool isPage() const;
    bool canWrap() const;
    void refresh();
    void save();
    void savePage();
    void copy();

    ScenePtr whole_;
    ScenePtr chosen_;

    std::shared_ptr<const SceneMaker> maker_;
    html::Content content_;
    std::array<html::Content, 2> compared_;
    ComparisonResultsPtr results_;
    std::vector<Part> parts_;
    QComboBox* part_;
    QComboBox* kind_;
    QComboBox* shape_;
    QComboBox* theme_;
    QDoubleSpinBox* scale_;
    QCheckBox* transparent_;
    QCheckBox* statistics_;
    QLabel* preview_;
    QLabel* size_;
    QPushButton* save_ = nullptr;
    QPushButton* copy_ = nullptr;
    Job previewJob_;
    Job copyJob_;
};

}  // namespace netloupe
