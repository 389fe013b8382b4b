#include "core/diagram/scene_indexes.h"

#include "core/model/parallel.h"

namespace netloupe {
namespace {

/// `rectOf` can give nothing, to leave an index out.
template <class RectOf>
SpatialIndex indexed(std::size_t count, RectOf rectOf) {
    std::vector<SpatialIndex::Entry> entries;
    entries.reserve(count);
    for (Index index = 0; index < count; ++index) {
        if (const std::optional<Rect> rect = rectOf(index)) {
            entries.push_back({*rect, index});
        }
    }
    return SpatialIndex(std::move(entries));
}

SpatialIndex indexOfBoxes(const Scene& scene, bool (*isWanted)(const Box&)) {
    return indexed(scene.boxes.size(), [&](Index box) {
        return isWanted(scene.boxes[box]) ? std::optional(scene.boxes[box].rect) : std::nullopt;
    });
}

}  // namespace

void addIndexes(Scene& scene) {
    std::future<SpatialIndex> paths = startBesideIf(isWorthAThread(scene.edges.size()), [&] {
        return indexed(scene.edges.size() + scene.stems.size(),
                       [&](Index path) { return scene.pathAt(path).bounds(); });
    });
    scene.frameIndex = indexOfBoxes(scene, [](const Box& box) { return box.kind == BoxKind::Frame; });
    scene.boxIndex = indexOfBoxes(scene, [](const Box& box) { return box.kind != BoxKind::Frame; });
    scene.labelIndex = indexed(scene.labels.size(), [&](Index label) { return scene.labels[label].rect; });
    scene.pathIndex = paths.get();
}

}  // namespace netloupe
