#include "core/diagram/scene_content.h"

#include <climits>

#include "core/diagram/grouped_diagram.h"
#include "core/diagram/module_diagram.h"

namespace netloupe {
namespace {

OpenGroups initiallyOpen(const GroupTree& tree, Grouping grouping) {
    switch (grouping.mode) {
        case Grouping::Auto: return openAsOverview(tree);
        case Grouping::None: return openToDepth(tree, INT_MAX);
        case Grouping::Depth: break;
    }
    return openToDepth(tree, grouping.depth);
}

class ContentChooser {
public:
    ContentChooser(Scene& scene, const Scene* earlier, const Progress& progress) : scene_(scene), progress_(progress) {
        if (earlier == nullptr || earlier->model != scene.model || earlier->graphId != scene.graphId) {
            return;
        }
        tree_ = earlier->groups;
        if (earlier->options == scene.options && earlier->shapes == scene.shapes && !scene.shown) {
            keptCards_ = earlier->flat;
        }
    }

    void run() {
        Diagram& content = scene_;
        if (keptCards_ && staysFlat(*keptCards_)) {
            content = *keptCards_;
        } else if (keptCards_) {
            showInGroups(keptCards_);
        } else if (Diagram cards = makeCards(); staysFlat(cards)) {
            content = std::move(cards);
        } else {
            showInGroups(std::make_shared<const Diagram>(std::move(cards)));
        }
    }

private:
    /// A graph that stays flat never needs it.
    const GroupTree& tree() {
        if (!tree_) {
            tree_ = std::make_shared<const GroupTree>(buildGroupTree(*scene_.model, scene_.graphId, progress_));
        }
        return *tree_;
    }

    Diagram makeCards() {
        if (Members(scene_.graph()).areConnected()) {
            return buildDiagram(*scene_.model, scene_.graphId, scene_.options, scene_.shown.get(), *scene_.shapes,
                                progress_);
        }
        return buildModuleDiagram(*scene_.model, scene_.graphId, tree(), scene_.shown.get(), progress_);
    }

    bool staysFlat(const Diagram& cards) const {
        constexpr std::size_t mostBoxesLeftFlat = 400;
        if (scene_.shown) {
            return true;
        }
        // Without edges, nothing but their frames would relate the cards.
        if (!scene_.open.empty() || !cards.members.areConnected()) {
            return false;
        }
        const bool isSmall = cards.boxes.size() <= mostBoxesLeftFlat;
        return scene_.grouping.mode == Grouping::None || (scene_.grouping.mode == Grouping::Auto && isSmall);
    }

    void showInGroups(const std::shared_ptr<const Diagram>& cards) {
        if (scene_.open.empty()) {
            scene_.open = initiallyOpen(tree(), scene_.grouping);
        }
        Place wanted = scene_.wanted;
        if (wanted.node != noNode) {
            // A folded node is seen where the card that took it in is.
            const Index box = cards->boxOfMember[indexOf(wanted.node)];
            wanted.node = box == noIndex ? noNode : cards->boxes[box].node;
        }
        openWithAncestors(tree(), tree().groupOf(wanted), scene_.open);
        progress_.throwIfCancelled();
        static_cast<Diagram&>(scene_) = groupDiagram(*cards, tree(), scene_.open);
        scene_.flat = cards;
        scene_.groups = tree_;
    }

    Scene& scene_;
    const Progress& progress_;
    std::shared_ptr<const GroupTree> tree_;
    /// Those of the earlier scene, if they still hold.
    std::shared_ptr<const Diagram> keptCards_;
};

}  // namespace

void chooseContent(Scene& scene, const Scene* earlier, const Progress& progress) {
    ContentChooser(scene, earlier, progress).run();
}

}  // namespace netloupe
