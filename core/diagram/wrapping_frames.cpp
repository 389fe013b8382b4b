#include <cmath>
#include <map>

#include "core/diagram/card_shape.h"
#include "core/diagram/wrapping_columns.h"

namespace netloupe::wrapping {
namespace {

/// What one column has of a frame that is cut.
struct FramePart {
    Index box = 0;
    Rect whole;
    /// The frames around it are cut too.
    int depth = 0;
};

class FrameCutter {
public:
    FrameCutter(Scene& scene, std::span<Column> columns, const TextMetrics& metrics)
        : scene_(scene),
          columns_(columns),
          metrics_(metrics),
          down_(scene.options.direction == Direction::Down),
          parts_(columns.size()) {}

    void run() {
        for (Index box = 0, count = countOf(scene_.boxes); box < count; ++box) {
            if (scene_.boxes[box].kind == BoxKind::Frame) {
                distribute(box);
            }
        }
        for (Index index = 0; index < columns_.size(); ++index) {
            Column& column = columns_[index];
            adoptBoxes(column, parts_[index]);
            std::vector<FramePart> parts;
            std::ranges::for_each(parts_[index], [&](const auto& entry) { parts.push_back(entry.second); });
            std::ranges::stable_sort(parts, std::greater(), &FramePart::depth);
            setLengths(column, parts);
            std::ranges::for_each(parts, [&](const FramePart& part) { shrinkToContent(column, part); });
        }
    }

private:
    void distribute(Index frame) {
        const Rect whole = scene_.boxes[frame].rect;
        const Index first = columnAt(columns_, whole.y);
        const Index last = columnAt(columns_, whole.bottom());
        int depth = 0;
        for (Index outer = scene_.boxes[frame].parent; outer != noIndex; outer = scene_.boxes[outer].parent) {
            ++depth;
        }
        for (Index column = first; column <= last; ++column) {
            const Index box = column == first ? frame : addContinuation(frame);
            columns_[column].boxes.push_back(box);
            if (first != last) {
                parts_[column][frame] = {box, whole, depth};
            }
        }
    }

    Index addContinuation(Index frame) {
        Box part = scene_.boxes[frame];
        part.isContinuation = true;
        part.folded.clear();
        part.title += " (continued)";
        part.titleWidth = static_cast<float>(card::sizeOf(part, metrics_).width);
        // Beyond its old width, it could cover a neighbour.
        if (down_ && part.titleWidth > part.rect.width) {
            part.title = scene_.boxes[frame].title;
            part.titleWidth = scene_.boxes[frame].titleWidth;
        }
        scene_.boxes.push_back(std::move(part));
        return countOf(scene_.boxes) - 1;
    }

    void adoptBoxes(const Column& column, const std::map<Index, FramePart>& parts) {
        for (const Index box : column.boxes) {
            Index& parent = scene_.boxes[box].parent;
            if (const auto part = parts.find(parent); part != parts.end()) {
                parent = part->second.box;
            }
        }
    }

    /// Nested frames begin and end in steps, with room for their titles.
    void setLengths(Column& column, std::span<const FramePart> parts) {
        const double titleStep = down_ ? card::headerHeight : frameStep;
        for (const FramePart& part : parts) {
            if (part.whole.y < column.top) {
                const double titleEnd = std::min(part.whole.bottom(), column.bottom);
                const double latestStart = down_ ? column.top : titleEnd - scene_.boxes[part.box].titleWidth;
                const double start = std::min(column.top - titleStep, latestStart);
                column.head = std::min(column.head, std::floor(start - titleStep * part.depth));
            }
            if (part.whole.bottom() > column.bottom) {
                column.foot = std::max(column.foot, std::ceil(column.bottom + frameStep * (part.depth + 1)));
            }
        }
        for (const FramePart& part : parts) {
            Rect& rect = scene_.boxes[part.box].rect;
            const bool goesOn = part.whole.bottom() > column.bottom;
            rect.y = part.whole.y < column.top ? column.head + titleStep * part.depth : part.whole.y;
            rect.height = (goesOn ? column.foot - frameStep * part.depth : part.whole.bottom()) - rect.y;
        }
    }

    Extent contentOf(const Column& column, const FramePart& part) const {
        const Rect inside = scene_.boxes[part.box].rect.grown(-1);
        Extent content;
        const auto addIfInside = [&](const Rect& rect) {
            if (rect.intersects(inside)) {
                content.add(rect);
            }
        };
        for (const Index box : column.boxes) {
            if (scene_.boxes[box].parent == part.box) {
                content.add(scene_.boxes[box].rect);
            }
        }
        std::ranges::for_each(column.labels, [&](Index label) { addIfInside(scene_.labels[label].rect); });
        for (const Index index : column.paths) {
            const Path& path = scene_.pathAt(index);
            for (std::size_t i = 0; i < path.curveCount(); ++i) {
                addIfInside(path.curve(i).bounds());
            }
        }
        return content;
    }

    /// Otherwise the widest row of a model would make every column as wide.
    void shrinkToContent(const Column& column, const FramePart& part) {
        const Extent content = contentOf(column, part);
        if (content.isEmpty()) {
            return;
        }
        Box& frame = scene_.boxes[part.box];
        const double left = std::floor(content.left - framePadding - (down_ ? 0 : card::headerHeight));
        const double needed = std::ceil(content.right + framePadding) - left;
        frame.rect.width = std::min(std::max<double>(needed, down_ ? frame.titleWidth : 0), part.whole.width);
        const double centred = left + std::floor((needed - frame.rect.width) / 2);
        frame.rect.x = std::max(part.whole.x, std::min(centred, part.whole.right() - frame.rect.width));
    }

    Scene& scene_;
    std::span<Column> columns_;
    const TextMetrics& metrics_;
    bool down_;
    /// By column, and by the frame that was cut.
    std::vector<std::map<Index, FramePart>> parts_;
};

}  // namespace

void continueFrames(Scene& scene, std::span<Column> columns, const TextMetrics& metrics) {
    FrameCutter(scene, columns, metrics).run();
}

}  // namespace netloupe::wrapping
