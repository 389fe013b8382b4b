#pragma once

#include "app/render/comparison_results.h"
#include "app/window/tabs/model_view.h"
#include "core/analysis/diff/comparison.h"

namespace netloupe {

class ComparisonLists;

/// One tab: two models side by side, moving together, above the list of what differs.
class CompareView : public QWidget {
    Q_OBJECT

public:
    explicit CompareView(const std::array<ModelView*, 2>& sides);

    /// The side that was used last, which the menus act on.
    ModelView* activeSide() const { return sides_[active_]; }
    ModelView* side(std::size_t index) const { return sides_[index]; }
    /// Null while the two are being compared.
    ComparisonResultsPtr results() const { return isCurrent() ? results_ : nullptr; }
    bool isSettled() const;
    void step(int changes);

signals:
    void stateChanged();
    void failed(const QString& explanation);

private:
    void compare();
    void showResults(ComparisonResultsPtr results);
    void followViewpoint();
    bool linksLayers() const;
    std::optional<Place> partnerOf(const Place& place, std::size_t side) const;
    bool isCurrent() const;
    void goTo(const PlacePair& places);
    void followSelection(std::size_t side);
    void followView(std::size_t side);
    void followGroups(std::size_t side);

    std::array<ModelView*, 2> sides_;
    std::size_t active_ = 0;
    std::array<ModelPtr, 2> compared_;
    std::array<RecordingPtr, 2> recordings_;
    ComparisonResultsPtr results_;
    /// What was chosen in a list. A layer whose weight was split has several partners.
    PlacePair chosen_;
    ComparisonLists* lists_;
    Job job_;
};

}  // namespace netloupe
