#pragma once

#include <deque>
#include <set>

#include "formats/pickle/object.h"
#include "formats/pytorch/script_graph.h"

namespace netloupe::pytorch {

/// A module, or another object of a class in the code.
struct ScriptObject {
    std::string className;
    /// From the outermost module, as "layers.0".
    std::string path;
    /// Null for one that the code has made.
    const pickle::Object* saved = nullptr;
    /// What has been read or set.
    std::map<std::string, Symbol> members;
    /// Those set within a branch or loop, whose value is then known only when the model runs.
    std::set<std::string> varying;
    bool isRestored = false;
};

/// What an archive holds besides its code.
struct SavedState {
    const pickle::Object& module;
    const pickle::Object& constants;
    /// The named weight that an object of either is, if it is one.
    std::function<std::optional<Value>(const pickle::Object&)> weightOf;
};

/// Turns saved objects into symbols, each once.
class ScriptObjects {
public:
    ScriptObjects(const SavedState& state, ScriptGraph& graph) : state_(state), graph_(graph) {}

    Symbol symbolOf(const pickle::Object& saved, const std::string& path, int depth = 0);
    Symbol create(const std::string& className, const std::string& path);

private:
    Symbol convert(const pickle::Object& saved, const std::string& path, int depth);

    const SavedState& state_;
    ScriptGraph& graph_;
    std::deque<ScriptObject> objects_;
    std::unordered_map<const pickle::Object*, Symbol> symbols_;
};

}  // namespace netloupe::pytorch
