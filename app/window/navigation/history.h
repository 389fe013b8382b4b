#pragma once

#include <deque>

#include "app/window/canvas/viewport.h"
#include "core/diagram/scene.h"

namespace netloupe {

/// Where the user has been, for Back and Forward. It keeps no scenes, since one can take hundreds of megabytes.
class History {
public:
    struct Stop {
        SceneRequest request;
        Viewport view;
        Place selection;
        GroupId group = rootGroup;
    };

    bool canGoBack() const { return !past_.empty(); }
    bool canGoForward() const { return !future_.empty(); }

    void leave(Stop here) {
        constexpr std::size_t mostStops = 50;
        past_.push_back(std::move(here));
        future_.clear();
        if (past_.size() > mostStops) {
            past_.pop_front();
        }
    }

    /// These two give nothing at the ends.
    std::optional<Stop> back(Stop here) { return travel(past_, future_, std::move(here)); }
    std::optional<Stop> forward(Stop here) { return travel(future_, past_, std::move(here)); }

private:
    static std::optional<Stop> travel(std::deque<Stop>& from, std::deque<Stop>& to, Stop here) {
        if (from.empty()) {
            return std::nullopt;
        }
        to.push_back(std::move(here));
        Stop there = std::move(from.back());
        from.pop_back();
        return there;
    }

    std::deque<Stop> past_;
    std::deque<Stop> future_;
};

}  // namespace netloupe
