#include "app/compare/change_tints.h"

#include "core/diagram/picking.h"

namespace netloupe {

Tinter changeTints(const Comparison& comparison, std::size_t side) {
    const QColor changed(0xF2, 0xB7, 0x3C);
    const QColor lone = side == 0 ? QColor(0xC8, 0x3E, 0x2E) : QColor(0x12, 0x84, 0x7A);
    const ModelPtr model = comparison.models[side];
    std::vector<std::pair<Place, QColor>> marks;
    for (const Change& change : comparison.changes) {
        QColor color = change.places[1 - side] ? changed : lone;
        for (std::optional<Place> place = change.places[side]; place; place = (*model)[place->graph].parent) {
            marks.emplace_back(*place, std::exchange(color, changed));
        }
    }
    const Tints legend{
        {}, side == 0 ? "before" : "after", {{lone, side == 0 ? "removed" : "added"}, {changed, "changed"}}};
    return [model, legend, changed,
            marks = std::make_shared<const decltype(marks)>(std::move(marks))](const Scene& scene) -> TintsPtr {
        if (scene.model != model) {
            return nullptr;
        }
        auto tints = std::make_shared<Tints>(legend);
        tints->boxes.resize(scene.boxes.size());
        tints->isSparse = marks->size() < 2000;
        for (const auto& [place, color] : *marks) {
            if (const Index box = place.graph == scene.graphId ? boxOf(scene, place) : noIndex; box != noIndex) {
                // A card whose constant alone has come or gone is itself only changed.
                const bool isOwn = scene.boxes[box].node == place.node || scene.boxes[box].kind != BoxKind::Node;
                QColor& tint = tints->boxes[box];
                tint = isOwn && (!tint.isValid() || tint == color || scene.boxes[box].kind == BoxKind::Node) ? color
                       : tint.isValid() && !isOwn                                                            ? tint
                                                                                                             : changed;
            }
        }
        return tints;
    };
}

}  // namespace netloupe
