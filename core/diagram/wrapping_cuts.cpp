#include <map>

#include "core/diagram/card_shape.h"
#include "core/diagram/wrapping_columns.h"
#include "core/layout/column_breaks.h"

namespace netloupe::wrapping {
namespace {

using layout::Stretch;

constexpr double costOfTag = 70;
constexpr double costOfCutFrame = 40;
constexpr double widthOfPassingEdge = 20;

/// From top to bottom.
using Reach = std::pair<double, double>;

/// The ends of a frame stay with its first and last box, and a connector with the box that it serves.
std::vector<Reach> uncuttableReaches(const Scene& scene) {
    std::vector<Reach> reaches;
    const auto add = [&](const Rect& rect) { reaches.emplace_back(rect.y, rect.bottom()); };
    std::map<Index, Rect> contents;
    for (const Box& box : scene.boxes) {
        if (box.kind != BoxKind::Frame) {
            add(box.rect);
        }
        if (box.parent != noIndex) {
            Rect& content = contents.try_emplace(box.parent, box.rect).first->second;
            content = content.united(box.rect);
        }
    }
    for (const auto& [index, content] : contents) {
        const Box& frame = scene.boxes[index];
        const double titleEnd = frame.rect.y + (scene.options.direction == Direction::Down ? 0 : frame.titleWidth);
        reaches.emplace_back(frame.rect.y, std::max(content.y, titleEnd));
        reaches.emplace_back(content.bottom(), frame.rect.bottom());
    }
    std::ranges::for_each(scene.labels, add, &EdgeLabel::rect);
    std::ranges::for_each(scene.stems, [&](const Stem& stem) { add(stem.path.bounds()); });
    for (const Edge& edge : scene.edges) {
        if (edge.connector != noIndex) {
            add(edge.path.bounds());
        }
    }
    return reaches;
}

/// Each ends at the top of a gap, where edges have not yet forked.
std::vector<Stretch> stretchesOf(const Scene& scene) {
    // Wider than the room between a box and its label.
    constexpr double narrowestGap = 10;
    // Edges run through the middle of pixels.
    constexpr double halfPixel = 0.5;
    std::vector<Reach> reaches = uncuttableReaches(scene);
    std::ranges::sort(reaches);
    std::vector<Stretch> stretches;
    for (const auto& [top, bottom] : reaches) {
        if (stretches.empty()) {
            stretches.push_back({top, top});
        } else if (const double cut = stretches.back().bottom; top >= cut + narrowestGap) {
            stretches.push_back({cut, cut});
        }
        stretches.back().bottom = std::max(stretches.back().bottom, bottom + halfPixel);
    }
    return stretches;
}

Index stretchAt(std::span<const Stretch> stretches, double y) {
    const auto found = std::ranges::lower_bound(stretches.first(stretches.size() - 1), y, {}, &Stretch::bottom);
    return static_cast<Index>(found - stretches.begin());
}

/// Frames count only by their padding, and edges only later by their number, since columns shrink to their content.
void measureWidths(const Scene& scene, std::span<Stretch> stretches) {
    std::vector<Extent> extents(stretches.size());
    const auto add = [&](const Rect& rect) {
        const Index last = stretchAt(stretches, rect.bottom());
        for (Index index = std::min(stretchAt(stretches, rect.y + 1), last); index <= last; ++index) {
            extents[index].add(rect);
        }
    };
    const double titleRoom = scene.options.direction == Direction::Down ? 0 : card::headerHeight;
    for (const Box& box : scene.boxes) {
        double depth = 0;
        for (Index frame = box.parent; frame != noIndex; frame = scene.boxes[frame].parent) {
            ++depth;
        }
        if (box.kind != BoxKind::Frame) {
            const double before = depth * (framePadding + titleRoom);
            const double after = depth * framePadding;
            add({box.rect.x - before, box.rect.y, before + box.rect.width + after, box.rect.height});
        }
    }
    std::ranges::for_each(scene.labels, add, &EdgeLabel::rect);
    for (std::size_t i = 0; i < stretches.size(); ++i) {
        stretches[i].left = extents[i].isEmpty() ? scene.size.width / 2 : extents[i].left;
        stretches[i].right = extents[i].isEmpty() ? scene.size.width / 2 : extents[i].right;
    }
}

/// For the cut below each stretch, how many of the rectangles pass it.
std::vector<int> countPassing(std::span<const Stretch> stretches, const std::map<Index, Rect>& rects) {
    std::vector<int> counts(stretches.size());
    for (const auto& entry : rects) {
        ++counts[stretchAt(stretches, entry.second.y)];
        --counts[stretchAt(stretches, entry.second.bottom())];
    }
    std::partial_sum(counts.begin(), counts.end(), counts.begin());
    return counts;
}

void priceCuts(const Scene& scene, std::span<Stretch> stretches) {
    std::map<Index, Rect> nets;
    for (const Edge& edge : scene.edges) {
        if (edge.connector == noIndex) {
            const Rect ends = scene.boxes[edge.from].rect.united(scene.boxes[edge.to].rect);
            Rect& net = nets.try_emplace(edge.net, ends).first->second;
            net = net.united(ends);
        }
    }
    std::map<Index, Rect> frames;
    for (Index box = 0; box < scene.boxes.size(); ++box) {
        if (scene.boxes[box].kind == BoxKind::Frame) {
            frames.emplace(box, scene.boxes[box].rect);
        }
    }
    const std::vector<int> cutNets = countPassing(stretches, nets);
    const std::vector<int> cutFrames = countPassing(stretches, frames);
    const double titleRoom = scene.options.direction == Direction::Down ? card::headerHeight : frameStep;
    for (std::size_t i = 0; i + 1 < stretches.size(); ++i) {
        const double tagRoom = cutNets[i] > 0 ? tagHeight + tagBend : 0;
        stretches[i].cutCost = costOfTag * cutNets[i] + costOfCutFrame * cutFrames[i];
        const double sideRoom = widthOfPassingEdge * std::max(cutNets[i] - 1, 0) / 2;
        stretches[i].left -= sideRoom;
        stretches[i].right += sideRoom;
        stretches[i].roomBelow = tagRoom + frameStep * cutFrames[i];
        stretches[i + 1].roomAbove = tagRoom + titleRoom * cutFrames[i];
    }
}

}  // namespace

std::vector<Column> chooseColumns(const Scene& scene, double widthPerHeight) {
    std::vector<Stretch> stretches = stretchesOf(scene);
    measureWidths(scene, stretches);
    priceCuts(scene, stretches);
    std::vector<double> bottoms = layout::chooseColumnBreaks(stretches, widthPerHeight);
    bottoms.push_back(scene.size.height);
    std::vector<Column> columns;
    for (const double bottom : bottoms) {
        const double top = columns.empty() ? 0 : columns.back().bottom;
        columns.push_back({.top = top, .bottom = bottom, .head = top, .foot = bottom});
    }
    return columns;
}

}  // namespace netloupe::wrapping
