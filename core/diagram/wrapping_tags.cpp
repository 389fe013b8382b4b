#include <cmath>
#include <map>

#include "core/diagram/wrapping_columns.h"
#include "core/layout/spreading.h"

namespace netloupe::wrapping {
namespace {

constexpr double tagSpacing = 6;

/// "A" to "Z", then "AA", as a spreadsheet names its columns.
std::string lettersFor(std::size_t number) {
    constexpr std::size_t alphabet = 26;
    std::string letters;
    for (++number; number > 0; number = (number - 1) / alphabet) {
        letters.insert(letters.begin(), static_cast<char>('A' + (number - 1) % alphabet));
    }
    return letters;
}

class Tagger {
public:
    Tagger(Scene& scene, const TextMetrics& metrics) : scene_(scene), metrics_(metrics) {}

    /// A stem leads from the source to its tag, and an edge from a tag to its target.
    bool isStem(const LooseEnd& end) const { return end.path >= scene_.edges.size(); }
    Point pointOf(const LooseEnd& end) const {
        return isStem(end) ? scene_.pathAt(end.path).end() : scene_.pathAt(end.path).start();
    }

    /// For the ends at one side of a column, from left to right.
    void addRow(Column& column, std::span<const LooseEnd> ends) {
        std::map<Index, Index> tagOfNet;
        std::vector<Box> tags;
        std::vector<double> centres;
        std::vector<double> widths;
        for (const LooseEnd& end : ends) {
            const Edge& edge = scene_.edges[end.edge];
            if (tagOfNet.try_emplace(edge.net, countOf(tags)).second) {
                tags.push_back(tagFor(edge));
                centres.push_back(std::floor(pointOf(end).x));
                widths.push_back(tags.back().rect.width + tagSpacing);
            }
        }
        layout::spreadApart(centres, widths);
        double sideways = 0;
        for (const LooseEnd& end : ends) {
            sideways = std::max(sideways, std::abs(centres[tagOfNet[scene_.edges[end.edge].net]] - pointOf(end).x));
        }
        const double bend = std::round(std::max(tagBend, 2.6 * std::sqrt(sideways)));
        const bool isAtHead = ends.front().isAtHead;
        const Index firstTag = countOf(scene_.boxes);
        for (std::size_t i = 0; i < tags.size(); ++i) {
            Rect& rect = tags[i].rect;
            rect.x = std::round(centres[i]) - rect.width / 2;
            rect.y = std::round(isAtHead ? column.head - bend - rect.height : column.foot + bend);
            column.boxes.push_back(countOf(scene_.boxes));
            scene_.boxes.push_back(std::move(tags[i]));
        }
        for (const LooseEnd& end : ends) {
            connect(end, firstTag + tagOfNet[scene_.edges[end.edge].net], isAtHead ? column.head : column.foot);
        }
    }

private:
    Box tagFor(const Edge& edge) {
        Box tag{.kind = BoxKind::Connector, .value = edge.values[0]};
        tag.isContinuation = true;
        tag.title = lettersFor(numberOfNet_.try_emplace(edge.net, numberOfNet_.size()).first->second);
        const double length = 2 * std::ceil(std::max(metrics_.widthOf(tag.title, TextStyle::Title) + 14, 26.0) / 2);
        const bool down = scene_.options.direction == Direction::Down;
        tag.rect = down ? Rect{0, 0, length, tagHeight} : Rect{0, 0, tagHeight, length};
        return tag;
    }

    /// Straight on to `bendY`, past the ends of the frames, and from there in a curve.
    void connect(const LooseEnd& end, Index tag, double bendY) {
        const Rect& rect = scene_.boxes[tag].rect;
        const Point loose = pointOf(end);
        const Point bend{loose.x, bendY};
        const Point target{rect.centre().x + 0.5, end.isAtHead ? rect.bottom() : rect.y};
        const Point pull{0, (target.y - bend.y) / 2};
        Path& path = pathAt(scene_, end.path);
        if (!isStem(end)) {
            path.reverse();
        }
        if (std::abs(bend.y - loose.y) > 0.01) {
            path.lineTo(bend);
        }
        path.curveTo(bend + pull, target - pull, target);
        if (isStem(end)) {
            scene_.stems[end.path - scene_.edges.size()].connector = tag;
        } else {
            path.reverse();
            scene_.edges[end.edge].connector = tag;
        }
    }

    Scene& scene_;
    const TextMetrics& metrics_;
    std::map<Index, std::size_t> numberOfNet_;
};

}  // namespace

void addTags(Scene& scene, std::span<Column> columns, std::vector<LooseEnd> ends, const TextMetrics& metrics) {
    Tagger tagger(scene, metrics);
    const auto sideOf = [](const LooseEnd& end) { return std::pair(end.column, !end.isAtHead); };
    std::ranges::stable_sort(ends, {},
                             [&](const LooseEnd& end) { return std::pair(sideOf(end), tagger.pointOf(end).x); });
    for (auto first = ends.begin(); first != ends.end();) {
        const auto last =
            std::find_if(first, ends.end(), [&](const LooseEnd& end) { return sideOf(end) != sideOf(*first); });
        tagger.addRow(columns[first->column], {first, last});
        first = last;
    }
}

}  // namespace netloupe::wrapping
