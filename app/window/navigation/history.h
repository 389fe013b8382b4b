#pragma once

#include <deque>

#include "app/window/canvas/viewport.h"
#include "core/diagram/scene.h"

namespace netloupe {

/// Where the user has been, for Back and Forward. It keeps no scenes, since one can take hundreds of megabytes.
class History {
public:
    struct Entry {
        SceneRequest request;
        Viewport view;
        Place selection;
        GroupId group = rootGroup;
    };

    bool canGoBack() const { return !past_.empty(); }
    bool canGoForward() const { return !future_.empty(); }

    void leave(Entry here) {
        constexpr std::size_t mostEntries = 50;
        past_.push_back(std::move(here));
        future_.clear();
        if (past_.size() > mostEntries) {
            past_.pop_front();
        }
    }

    /// These two give nothing at the ends.
    std::optional<Entry> back(Entry here) { return step(past_, future_, std::move(here)); }
    std::optional<Entry> forward(Entry here) { return step(future_, past_, std::move(here)); }

private:
    static std::optional<Entry> step(std::deque<Entry>& from, std::deque<Entry>& to, Entry here) {
        if (from.empty()) {
            return std::nullopt;
        }
        to.push_back(std::move(here));
        Entry there = std::move(from.back());
        from.pop_back();
        return there;
    }

    std::deque<Entry> past_;
    std::deque<Entry> future_;
};

}  // namespace netloupe
