#include "core/diagram/scene_content.h"

#include <climits>

#include "core/diagram/grouped_diagram.h"
#include "core/diagram/module_diagram.h"
#include "core/model/parallel.h"

namespace netloupe {
namespace {

OpenGroups initiallyOpen(const GroupTree& tree, Grouping grouping, GroupId top) {
    switch (grouping.mode) {
        case Grouping::Auto: return openAsOverview(tree, top);
        case Grouping::None: return openToDepth(tree, INT_MAX);
        case Grouping::Depth: break;
    }
    return openToDepth(tree, std::min(grouping.depth, INT_MAX - tree[top].depth) + tree[top].depth);
}

/// The innermost group that holds all the cards.
GroupId groupAround(const Diagram& cards, const GroupTree& tree) {
    std::optional<GroupId> common;
    for (const Box& box : cards.boxes) {
        if (box.isCard()) {
            const GroupId group = tree.groupOf({.node = box.node, .value = box.value});
            common = tree.commonAncestor(common.value_or(group), group);
        }
    }
    return common.value_or(rootGroup);
}

/// The groups of a model with several attention layers need its shapes, which take as long to find as its layers.
LayersPtr layersFor(const SceneRequest& request, const Progress& progress) {
    const auto mayAttend = [](const Node& node) {
        return kindOf(node) == OperatorKind::Softmax || node.op->category == Category::Attention;
    };
    const bool hasGroups = !request.shown && request.grouping.mode != Grouping::None;
    std::future<ShapesPtr> shapes;
    const std::vector<Node>& nodes = (*request.model)[request.graphId].nodes;
    const auto first = std::ranges::find_if(nodes, mayAttend);
    const bool attendsTwice = first != nodes.end() && std::any_of(first + 1, nodes.end(), mayAttend);
    if (hasGroups && !request.shapes->arePlain && attendsTwice) {
        shapes = startBeside([&] { return inferPlainShapes(*request.model, progress.stop); });
    }
    Layers layers = findLayers(*request.model, request.graphId, progress);
    if (request.shapes->arePlain) {
        layers.plainShapes = request.shapes;
    } else if (shapes.valid()) {
        layers.plainShapes = shapes.get();
    }
    return std::make_shared<const Layers>(std::move(layers));
}

class ContentChooser {
public:
    ContentChooser(Scene& scene, const Scene* earlier, const Progress& progress)
        : scene_(scene), earlier_(earlier), progress_(progress) {
        const bool isSameGraph =
            earlier != nullptr && earlier->model == scene.model && earlier->graphId == scene.graphId;
        if (showsLayers(scene.graph(), scene.detail)) {
            layers_ = isSameGraph && earlier->layers ? earlier->layers : layersFor(scene, progress);
        }
        if (isSameGraph && earlier->layers != layers_) {
            otherLevel_ = earlier;
        } else if (isSameGraph) {
            tree_ = earlier->groups;
            const bool hasSameCards = earlier->options == scene.options && earlier->openLayers == scene.openLayers;
            keptCards_ = hasSameCards && earlier->shown == scene.shown ? earlier->flat : nullptr;
        }
    }

    void run() {
        if (!tree_ && willHaveGroups()) {
            comingTree_ = startBeside([this] { return makeTree(); });
        }
        survey_ = Members(scene_.graph()).areConnected() ? surveyOfGraph() : nullptr;
        if (keptCards_ && staysFlat(*keptCards_)) {
            showFlat(*keptCards_);
        } else if (keptCards_) {
            showInGroups(keptCards_);
        } else if (Diagram cards = makeCards(); staysFlat(cards)) {
            showFlat(std::move(cards));
        } else {
            showInGroups(std::make_shared<const Diagram>(std::move(cards)));
        }
        scene_.survey = survey_;
    }

private:
    /// It can be told in advance only for a large graph.
    bool willHaveGroups() const {
        constexpr std::size_t manyUnits = 1000;
        const std::size_t units = layers_ ? layers_->all.size() : scene_.graph().nodes.size();
        return units >= manyUnits && !scene_.shown && scene_.grouping.mode != Grouping::None;
    }

    std::shared_ptr<const GroupTree> makeTree() const {
        return std::make_shared<const GroupTree>(
            buildGroupTree(*scene_.model, scene_.graphId, progress_, layers_.get()));
    }

    std::shared_ptr<const GraphSurvey> surveyOfGraph() const {
        std::shared_ptr<const GraphSurvey> kept = earlier_ != nullptr ? earlier_->survey : nullptr;
        if (kept && &kept->graph == &scene_.graph() && kept->shapes == scene_.shapes &&
            (!layers_ || kept->layers == layers_)) {
            return kept;
        }
        return std::make_shared<const GraphSurvey>(*scene_.model, scene_.graphId, scene_.shapes, layers_, progress_);
    }

    void showFlat(Diagram cards) {
        static_cast<Diagram&>(scene_) = std::move(cards);
        DiagramText text(scene_, survey_.get(), scene_.options);
        for (Box& box : scene_.boxes) {
            progress_.throwIfCancelled();
            text.write(box);
        }
        std::ranges::for_each(scene_.edges, [&](Edge& edge) { text.write(edge); });
    }

    /// A graph that stays flat never needs it.
    const GroupTree& tree() {
        if (!tree_) {
            tree_ = comingTree_.valid() ? comingTree_.get() : makeTree();
        }
        return *tree_;
    }

    Diagram makeCards() {
        if (survey_) {
            return buildDiagram(survey_, scene_.options, scene_.shown.get(), {layers_, scene_.openLayers}, progress_);
        }
        return buildModuleDiagram(*scene_.model, scene_.graphId, tree(), scene_.shown.get(), progress_);
    }

    bool staysFlat(const Diagram& cards) const {
        const std::size_t mostBoxesLeftFlat = layers_ ? 44 : 400;
        const bool isList = !cards.members.areConnected() && scene_.grouping.mode == Grouping::Auto;
        if (scene_.shown && (scene_.grouping.mode == Grouping::None || isList)) {
            return true;
        }
        // Without edges, nothing but their frames would relate the cards.
        if (!scene_.open.empty() || !cards.members.areConnected()) {
            return false;
        }
        // Opening a layer must not change the rest of the picture.
        const auto isOutermost = [](const Box& box) { return box.parent == noIndex; };
        const bool isSmall = std::cmp_less_equal(std::ranges::count_if(cards.boxes, isOutermost), mostBoxesLeftFlat);
        return scene_.grouping.mode == Grouping::None || (scene_.grouping.mode == Grouping::Auto && isSmall);
    }

    void showInGroups(const std::shared_ptr<const Diagram>& cards) {
        const GroupId top = scene_.shown ? groupAround(*cards, tree()) : rootGroup;
        if (scene_.open.empty()) {
            scene_.open = initiallyOpen(tree(), scene_.grouping, top);
            if (otherLevel_ != nullptr && otherLevel_->groups) {
                scene_.open = carriedOver(*otherLevel_->groups, otherLevel_->open, tree(), scene_.open);
            }
        }
        Place wanted = scene_.wanted;
        if (wanted.node != noNode) {
            // A folded node is seen where the card that took it in is.
            const Index box = cards->boxOfMember[indexOf(wanted.node)];
            wanted.node = box == noIndex ? noNode : cards->boxes[box].node;
        }
        openWithAncestors(tree(), tree().groupOf(wanted), scene_.open);
        progress_.throwIfCancelled();
        DiagramText text(*cards, survey_.get(), scene_.options);
        static_cast<Diagram&>(scene_) = groupDiagram(*cards, text, tree(), scene_.open, top);
        scene_.flat = cards;
        scene_.groups = tree_;
    }

    Scene& scene_;
    const Scene* earlier_;
    const Progress& progress_;
    LayersPtr layers_;
    /// The earlier scene, if it showed this graph at the other level.
    const Scene* otherLevel_ = nullptr;
    std::shared_ptr<const GroupTree> tree_;
    /// Those of the earlier scene, if they still hold.
    std::shared_ptr<const Diagram> keptCards_;
    std::shared_ptr<const GraphSurvey> survey_;
    /// It comes last, so that its thread has ended before anything that it uses does.
    std::future<std::shared_ptr<const GroupTree>> comingTree_;
};

}  // namespace

void chooseContent(Scene& scene, const Scene* earlier, const Progress& progress) {
    ContentChooser(scene, earlier, progress).run();
}

}  // namespace netloupe
