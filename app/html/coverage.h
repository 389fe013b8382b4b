#pragma once

#include "core/diagram/scene.h"

namespace netloupe::html {

/// What a page tells of: the whole model, or else the part that a scene shows and the graphs within that.
class Coverage {
public:
    explicit Coverage(const Scene& start);

    bool isWhole() const { return !shown_; }
    bool has(const Place& place) const;

private:
    ModelPtr model_;
    GraphId graph_;
    std::shared_ptr<const std::vector<bool>> shown_;
    Members members_;
    std::vector<bool> graphs_;
};

}  // namespace netloupe::html
