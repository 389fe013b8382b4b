#include "core/diagram/wrapping.h"

#include <cmath>
#include <set>

#include "core/diagram/scene_indexes.h"
#include "core/diagram/wrapping_columns.h"
#include "core/layout/column_breaks.h"

namespace netloupe {
namespace wrapping {
namespace {

constexpr double pictureMargin = 24;
/// Columns that are further apart no longer read as one picture.
constexpr double widestGutter = 240;

/// In the diagonal.
void mirror(Scene& scene) {
    const auto flip = [](Rect& rect) { rect = {rect.y, rect.x, rect.height, rect.width}; };
    std::ranges::for_each(scene.boxes, flip, &Box::rect);
    std::ranges::for_each(scene.labels, flip, &EdgeLabel::rect);
    for (Index path = 0; path < scene.edges.size() + scene.stems.size(); ++path) {
        pathAt(scene, path).transform([](Point point) { return Point{point.y, point.x}; });
    }
    std::swap(scene.size.width, scene.size.height);
}

Index columnOfBox(const Scene& scene, std::span<const Column> columns, Index box) {
    return columnAt(columns, scene.boxes[box].rect.y);
}

/// All that is never cut.
void distributeBoxes(const Scene& scene, std::span<Column> columns) {
    for (Index box = 0; box < scene.boxes.size(); ++box) {
        if (scene.boxes[box].kind != BoxKind::Frame) {
            columns[columnOfBox(scene, columns, box)].boxes.push_back(box);
        }
    }
    for (Index label = 0; label < scene.labels.size(); ++label) {
        columns[columnAt(columns, scene.labels[label].rect.y)].labels.push_back(label);
    }
    for (Index stem = 0; stem < scene.stems.size(); ++stem) {
        columns[columnOfBox(scene, columns, scene.stems[stem].from)].paths.push_back(countOf(scene.edges) + stem);
    }
}

/// An edge keeps what lies in its target's column. What lies in its source's becomes a stem, and the rest goes.
std::vector<LooseEnd> distributeEdges(Scene& scene, std::span<Column> columns) {
    std::vector<LooseEnd> ends;
    std::set<std::pair<Index, bool>> netsWithStem;
    for (Index index = 0; index < scene.edges.size(); ++index) {
        Edge& edge = scene.edges[index];
        const Index source = columnOfBox(scene, columns, edge.connector == noIndex ? edge.from : edge.connector);
        const Index target = columnOfBox(scene, columns, edge.to);
        columns[target].paths.push_back(index);
        if (source == target) {
            continue;
        }
        const bool descends = source < target;
        if (!descends) {
            edge.path.reverse();
        }
        Path upper = edge.path.splitAtHeight(columns[std::min(source, target)].bottom)[0];
        Path lower = edge.path.splitAtHeight(columns[std::max(source, target)].top)[1];
        if (!descends) {
            upper.reverse();
            lower.reverse();
            std::swap(upper, lower);
        }
        edge.path = std::move(lower);
        ends.push_back({target, descends, index, index});
        if (netsWithStem.emplace(edge.net, descends).second) {
            const Index stem = countOf(scene.edges) + countOf(scene.stems);
            scene.stems.push_back({edge.from, noIndex, std::move(upper)});
            columns[source].paths.push_back(stem);
            ends.push_back({source, !descends, index, stem});
        }
    }
    return ends;
}

/// In whole pixels, so that lines stay sharp when it moves.
Rect boundsOf(const Scene& scene, const Column& column) {
    if (column.boxes.empty()) {
        return {};
    }
    Rect bounds = scene.boxes[column.boxes[0]].rect;
    std::ranges::for_each(column.boxes, [&](Index box) { bounds = bounds.united(scene.boxes[box].rect); });
    std::ranges::for_each(column.labels, [&](Index label) { bounds = bounds.united(scene.labels[label].rect); });
    std::ranges::for_each(column.paths, [&](Index path) { bounds = bounds.united(scene.pathAt(path).bounds()); });
    const Point corner{std::floor(bounds.x), std::floor(bounds.y)};
    return {corner.x, corner.y, std::ceil(bounds.right()) - corner.x, std::ceil(bounds.bottom()) - corner.y};
}

void moveColumn(Scene& scene, const Column& column, Point by) {
    const auto move = [&](Rect& rect) { rect = rect.moved(by); };
    std::ranges::for_each(column.boxes, [&](Index box) { move(scene.boxes[box].rect); });
    std::ranges::for_each(column.labels, [&](Index label) { move(scene.labels[label].rect); });
    for (const Index path : column.paths) {
        pathAt(scene, path).transform([&](Point point) { return point + by; });
    }
}

/// With their heads in line, in the middle of the picture.
void placeSideBySide(Scene& scene, std::span<const Column> columns, Aspect aspect) {
    std::vector<Rect> bounds;
    Size content;
    for (const Column& column : columns) {
        bounds.push_back(boundsOf(scene, column));
        content = {content.width + bounds.back().width, std::max(content.height, bounds.back().height)};
    }
    const double gaps = countOf(columns) - 1;
    scene.size =
        aspect.around({content.width + gaps * layout::gutter + 2 * pictureMargin, content.height + 2 * pictureMargin});
    const double spare = scene.size.width - content.width;
    const double gap = std::clamp(std::floor(spare / (gaps + 2)), layout::gutter, widestGutter);
    Point corner{std::floor((spare - gaps * gap) / 2), std::floor((scene.size.height - content.height) / 2)};
    for (std::size_t i = 0; i < columns.size(); ++i) {
        moveColumn(scene, columns[i], corner - bounds[i].corner());
        corner.x += bounds[i].width + gap;
    }
}

void wrapIntoColumns(Scene& scene, Aspect aspect, const TextMetrics& metrics) {
    std::vector<Column> columns = chooseColumns(scene, static_cast<double>(aspect.width) / aspect.height);
    distributeBoxes(scene, columns);
    std::vector<LooseEnd> ends = distributeEdges(scene, columns);
    continueFrames(scene, columns, metrics);
    std::ranges::for_each(columns, [&](const Column& column) { squeeze(scene, column); });
    addTags(scene, columns, std::move(ends), metrics);
    placeSideBySide(scene, columns, aspect);
}

}  // namespace
}  // namespace wrapping

ScenePtr wrapScene(const Scene& scene, Aspect aspect, const TextMetrics& metrics) {
    const auto wrapped = std::make_shared<Scene>(scene);
    if (scene.options.direction == Direction::Down) {
        wrapping::wrapIntoColumns(*wrapped, aspect, metrics);
    } else {
        wrapping::mirror(*wrapped);
        wrapping::wrapIntoColumns(*wrapped, {aspect.height, aspect.width}, metrics);
        wrapping::mirror(*wrapped);
    }
    wrapped->isWrapped = true;
    addIndexes(*wrapped);
    return wrapped;
}

}  // namespace netloupe
