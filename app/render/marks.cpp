#include "app/render/marks.h"

#include <algorithm>

#include "core/diagram/box_lookup.h"

namespace netloupe {

Index boxShowing(const Scene& scene, const Place& place) {
    if (place.graph != scene.graphId) {
        return noIndex;
    }
    // Finding a value's own box takes a search, and this is asked of every value.
    const std::optional<std::size_t> member = scene.members.positionOf(drawnPlace(scene.graph(), place));
    return member ? scene.boxOfMember[*member] : noIndex;
}

Tinter markTinter(ModelPtr model, Tints legend, std::vector<Mark> marks) {
    std::ranges::stable_sort(marks, {}, [](const Mark& mark) { return std::pair(mark.rank, !mark.note.empty()); });
    const auto keys = legend.keys;
    std::vector<bool> isUsed(keys.size());
    std::ranges::for_each(marks, [&](const Mark& mark) { isUsed[mark.key] = true; });
    std::size_t position = 0;
    std::erase_if(legend.keys, [&](const auto&) { return !isUsed[position++]; });
    return [model = std::move(model), legend = std::move(legend), keys,
            shared = std::make_shared<const std::vector<Mark>>(std::move(marks))](const Scene& scene) -> TintsPtr {
        if (scene.model != model) {
            return nullptr;
        }
        auto tints = std::make_shared<Tints>(legend);
        tints->boxes.resize(scene.boxes.size());
        tints->notes.resize(scene.boxes.size());
        for (const Mark& mark : *shared) {
            if (const Index box = boxShowing(scene, mark.place); box != noIndex) {
                tints->boxes[box] = keys[mark.key].first;
                tints->notes[box] = mark.note;
            }
        }
        return tints;
    };
}

}  // namespace netloupe
