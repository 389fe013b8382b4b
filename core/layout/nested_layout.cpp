#include "core/layout/nested_layout.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/layout/far_links.h"
#include "core/layout/main_path.h"
#include "core/layout/tagged_problem.h"

namespace netloupe {
namespace {

constexpr double framePadding = 14;

/// What lies directly within one frame, with a port for each net that crosses the frame.
struct Level {
    LayoutProblem problem;
    /// The boxes of the whole problem that its first boxes stand for.
    std::vector<Index> members;
    std::map<Index, Index> entries;
    std::map<Index, Index> exits;
    std::map<Index, Index> nets;
    /// By net and target.
    std::map<std::pair<Index, Index>, Index> links;
    /// The whole problem's net, for each link.
    std::vector<Index> netOfLink;
    Layout layout;
    /// Of its layout, within its frame and at last within the whole.
    Point origin;
};

/// One stretch of a link's way.
struct Leg {
    Index level = 0;
    Index link = 0;
};

class NestedLayout {
public:
    NestedLayout(const LayoutProblem& problem, std::span<const Index> parents)
        : problem_(problem),
          parents_(parents),
          down_(problem.direction == Direction::Down),
          layersUpTo_(layout::layersUpTo(problem)),
          levelOf_(parents.size(), noIndex),
          local_(parents.size()),
          levels_(1) {
        frames_.push_back(noIndex);
        for (const Index parent : parents) {
            if (parent != noIndex) {
                levelOf_[parent] = 0;
            }
        }
        for (Index box = 0; box < parents.size(); ++box) {
            if (levelOf_[box] != noIndex) {
                levelOf_[box] = countOf(levels_);
                levels_.emplace_back();
                frames_.push_back(box);
            }
            Level& level = levels_[levelAround(box)];
            local_[box] = countOf(level.members);
            level.members.push_back(box);
            level.problem.boxes.push_back(problem.boxes[box]);
            level.problem.layers.push_back(box < problem.layers.size() ? problem.layers[box] : 0);
            level.problem.axes.push_back(0);
        }
        std::ranges::transform(problem.links, std::back_inserter(legs_),
                               [&](const Link& link) { return legsOf(link); });
    }

    Layout run(const PlacePieces& placePieces) {
        Layout result;
        for (Index index = countOf(levels_); index-- > 0;) {
            layOutLevel(index, placePieces);
            result.fallbackPieces += levels_[index].layout.fallbackPieces;
        }
        result.size = levels_[0].layout.size;
        result.boxes.resize(parents_.size());
        for (Index index = 0; index < levels_.size(); ++index) {
            Level& level = levels_[index];
            level.origin = index == 0 ? Point() : level.origin + result.boxes[frames_[index]].corner();
            for (Index member = 0; member < level.members.size(); ++member) {
                result.boxes[level.members[member]] = level.layout.boxes[member].moved(level.origin);
            }
            for (Route& route : level.layout.routes) {
                transformRoute(route, [&](Point point) { return point + level.origin; });
            }
        }
        for (const std::vector<Leg>& legs : legs_) {
            problem_.checkCancelled();
            Route& route = result.routes.emplace_back(levels_[legs[0].level].layout.routes[legs[0].link]);
            for (const Leg& leg : std::span(legs).subspan(1)) {
                const Path& next = levels_[leg.level].layout.routes[leg.link].path;
                route.path.lineTo(next.start());
                route.path.append(next);
            }
        }
        return result;
    }

private:
    Index levelAround(Index box) const { return parents_[box] == noIndex ? 0 : levelOf_[parents_[box]]; }

    Index portFor(Level& level, bool isEntry, const Link& link) const {
        const auto entry = (isEntry ? level.entries : level.exits).try_emplace(link.net, countOf(level.problem.boxes));
        if (entry.second) {
            level.problem.boxes.emplace_back();
            // An entry stands for all that lies before it, so that the frame's main path continues the whole one's.
            level.problem.layers.push_back(isEntry ? layersUpTo_[link.from] : 0);
            (isEntry ? level.problem.entryPorts : level.problem.exitPorts).push_back(entry.first->second);
        }
        return entry.first->second;
    }

    Leg legIn(Index index, Index from, Index to, const Link& whole, bool isFirst) {
        Level& level = levels_[index];
        const auto entry = level.links.try_emplace({whole.net, to}, countOf(level.problem.links));
        if (entry.second) {
            level.problem.links.push_back({from, to,
                                           level.nets.try_emplace(whole.net, countOf(level.nets)).first->second,
                                           isFirst ? whole.label : Size()});
            level.netOfLink.push_back(whole.net);
        }
        level.problem.links[entry.first->second].keepsShape |= whole.keepsShape;
        return {index, entry.first->second};
    }

    /// Out of the frames around the source, across, and into those around the target.
    std::vector<Leg> legsOf(const Link& link) {
        problem_.checkCancelled();
        std::vector<Leg> out;
        std::vector<Leg> in;
        Index from = link.from;
        Index to = link.to;
        while (levelAround(from) != levelAround(to)) {
            if (const Index level = levelAround(from); level > levelAround(to)) {
                out.push_back(
                    legIn(level, local_[from], portFor(levels_[level], false, link), link, from == link.from));
                from = parents_[from];
            } else {
                in.push_back(
                    legIn(levelAround(to), portFor(levels_[levelAround(to)], true, link), local_[to], link, false));
                to = parents_[to];
            }
        }
        out.push_back(legIn(levelAround(from), local_[from], local_[to], link, from == link.from));
        out.insert(out.end(), in.rbegin(), in.rend());
        return out;
    }

    /// How far from the middle of a frame's side a net crosses it.
    std::optional<double> offsetAt(const Level& outer, Index member, bool isEntry, Index net) const {
        if (member >= outer.members.size() || levelOf_[outer.members[member]] == noIndex) {
            return std::nullopt;
        }
        const Level& inner = levels_[levelOf_[outer.members[member]]];
        const Point port = inner.origin + inner.layout.boxes[(isEntry ? inner.entries : inner.exits).at(net)].centre();
        return down_ ? port.x - outer.problem.boxes[member].width / 2 : port.y - outer.problem.boxes[member].height / 2;
    }

    void layOutLevel(Index index, const PlacePieces& placePieces) {
        Level& level = levels_[index];
        level.problem.direction = problem_.direction;
        level.problem.checkCancelled = problem_.checkCancelled;
        for (Index link = 0; link < level.problem.links.size(); ++link) {
            Link& local = level.problem.links[link];
            local.fromOffset = offsetAt(level, local.from, false, level.netOfLink[link]);
            local.toOffset = offsetAt(level, local.to, true, level.netOfLink[link]);
        }
        level.layout = layOut(level.problem, placePieces);
        if (index == 0) {
            return;
        }
        // The gaps beside the ports already leave room along the flow.
        const double before = level.entries.empty() ? framePadding : 0;
        const double after = level.exits.empty() ? framePadding : 0;
        const Size title = problem_.boxes[frames_[index]];
        const Size content = level.layout.size;
        const auto even = [](double length) { return 2 * std::ceil(length / 2); };
        Size frame;
        if (down_) {
            frame.width = even(std::max(content.width + 2 * framePadding, title.width));
            frame.height = title.height + before + content.height + after;
            level.origin = {std::floor((frame.width - content.width) / 2), title.height + before};
        } else {
            frame.width = std::max(before + content.width + after, title.width);
            frame.height = even(title.height + content.height + 2 * framePadding);
            level.origin = {before, title.height + framePadding};
        }
        LayoutProblem& outer = levels_[levelAround(frames_[index])].problem;
        const Index member = local_[frames_[index]];
        outer.boxes[member] = frame;
        const auto ofMembers = std::span(level.problem.layers).first(level.members.size());
        outer.layers[member] = std::accumulate(ofMembers.begin(), ofMembers.end(), Index{0});
        outer.axes[member] =
            level.layout.axis + (down_ ? level.origin.x - frame.width / 2 : level.origin.y - frame.height / 2);
    }

    const LayoutProblem& problem_;
    std::span<const Index> parents_;
    bool down_;
    std::vector<Index> layersUpTo_;
    /// For a frame, the level within it.
    std::vector<Index> levelOf_;
    std::vector<Index> local_;
    std::vector<Level> levels_;
    std::vector<Index> frames_;
    std::vector<std::vector<Leg>> legs_;
};

}  // namespace

Layout layOutNested(const LayoutProblem& problem, std::span<const Index> parents, const PlacePieces& placePieces) {
    std::vector<Connector> connectors;
    if (problem.measureConnector) {
        connectors = layout::connectorsAcrossFrames(layout::rankedGraphOf(problem), parents);
    }
    if (connectors.empty()) {
        return NestedLayout(problem, parents).run(placePieces);
    }
    const layout::TaggedProblem tagged(problem, parents, std::move(connectors));
    return tagged.originalLayout(NestedLayout(tagged.problem(), tagged.parents()).run(placePieces));
}

}  // namespace netloupe
