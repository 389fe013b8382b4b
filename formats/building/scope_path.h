#pragma once

#include <string>
#include <string_view>

namespace netloupe {

/// Adds a module to a Node::scope. An empty name adds nothing.
void appendScope(std::string& scope, std::string_view module);

/// The scope in a name such as "/encoder/layer.0/Add": everything but its last part.
std::string scopeFromName(std::string_view name);

/// The scope for a path of modules such as "layers.3.mlp", in which a number belongs to the name before it.
std::string scopeFromDottedName(std::string_view path);

/// The same for all of such a path but its last part.
std::string scopeAroundDottedName(std::string_view path);

/// "Linear" for "torch.nn.modules.linear.Linear".
std::string classWithoutPackage(std::string_view name);

}  // namespace netloupe
