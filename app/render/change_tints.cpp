#include "app/render/change_tints.h"

#include <utility>

#include "core/diagram/box_lookup.h"

namespace netloupe {
namespace {

const QColor changedColor(0xF2, 0xB7, 0x3C);
const QColor removedColor(0xC8, 0x3E, 0x2E);
const QColor addedColor(0x12, 0x84, 0x7A);

struct ChangeMark {
    Place place;
    QColor color;
};

/// `lone` is for what the other side lacks. The nodes that hold a change in their subgraphs count as changed.
std::vector<ChangeMark> marksOf(const Comparison& comparison, std::size_t side, const QColor& lone) {
    const Model& model = *comparison.models[side];
    std::vector<ChangeMark> marks;
    for (const Change& change : comparison.changes) {
        QColor color = change.places[1 - side] ? changedColor : lone;
        for (std::optional<Place> place = change.places[side]; place; place = model[place->graph].parent) {
            marks.push_back({*place, std::exchange(color, changedColor)});
        }
    }
    return marks;
}

QColor tintWithMark(const Box& box, const QColor& before, const ChangeMark& mark) {
    if (box.kind != BoxKind::Node) {
        // A group with marks of several kinds has changed.
        return !before.isValid() || before == mark.color ? mark.color : changedColor;
    }
    if (box.node == mark.place.node) {
        return mark.color;
    }
    // A card whose constant alone has come or gone is itself only changed.
    return before.isValid() ? before : changedColor;
}

}  // namespace

Tinter changeTints(const Comparison& comparison, std::size_t side) {
    const bool isBefore = side == 0;
    const QColor lone = isBefore ? removedColor : addedColor;
    const auto marks = std::make_shared<const std::vector<ChangeMark>>(marksOf(comparison, side, lone));
    const char* loneLabel = isBefore ? "removed" : "added";
    const Tints legend{.title = isBefore ? "before" : "after",
                       .keys = {{lone, loneLabel}, {changedColor, "changed"}},
                       .isSparse = marks->size() < 2000};
    return [model = comparison.models[side], legend, marks](const Scene& scene) -> TintsPtr {
        if (scene.model != model) {
            return nullptr;
        }
        auto tints = std::make_shared<Tints>(legend);
        tints->boxes.resize(scene.boxes.size());
        for (const ChangeMark& mark : *marks) {
            if (const Index box = boxOf(scene, mark.place); box != noIndex) {
                tints->boxes[box] = tintWithMark(scene.boxes[box], tints->boxes[box], mark);
            }
        }
        return tints;
    };
}

}  // namespace netloupe
