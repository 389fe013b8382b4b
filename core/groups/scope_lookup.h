#pragma once

#include "core/groups/group_tree.h"
#include "core/model/model.h"

namespace netloupe {

/// A scope that the flow splits has several groups, as "decoder" and "decoder (2)". This is the path that they share.
std::string scopeNameOf(const GroupTree& tree, GroupId group);

/// Those of all of its parts.
std::vector<bool> membersOfScope(const Graph& graph, const GroupTree& tree, const std::string& name);

/// The members of the group or scope with that path, or whose path ends so. Dots may stand for its slashes.
/// Throws Error if there is none or, listing them, if there are several.
std::vector<bool> lookUpScope(const Model& model, GraphId graph, std::string_view name,
                              Detail detail = Detail::Operators);

}  // namespace netloupe
