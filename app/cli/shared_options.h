#pragma once

#include "app/cli/command.h"
#include "core/diagram/scene.h"

namespace netloupe {
struct Format;
struct Theme;
namespace html {
struct Options;
}
}  // namespace netloupe

namespace netloupe::cli {

inline constexpr Option formatOption{"format", "ID", "read the file as this format; see 'netloupe formats'"};
inline constexpr Option graphOption{"graph", "GRAPH", "a subgraph or function instead of the main graph"};
inline constexpr Option jsonOption{"json", "", "print everything, as JSON"};
inline constexpr Option groupsOption{"groups", "auto|none|DEPTH",
                                     "an overview of a large graph, no groups, or groups open to a depth"};
inline constexpr Option detailOption{"detail", "auto|layers|operators",
                                     "the level: auto is layers for a graph of over 100 boxes"};
inline constexpr Option directionOption{"direction", "down|right", "the way that data flows"};
inline constexpr Option themeOption{"theme", "light|dark", "the colours"};
inline constexpr Option scopeOption{"scope", "NAME", "only this scope or group, such as layers.0/self_attn"};
inline constexpr Option inputOption{"input", "NAME=1x3x224x224", "the shape of an input; can be repeated"};
inline constexpr Option dimOption{"dim", "NAME=SIZE", "the size of a named dimension; can be repeated"};
inline constexpr Option pictureOption{
    "output", "OUT", "the file to write: .png, .svg, .pdf, .html, .dot, or .json for the geometry", "o"};
inline constexpr Option noStatisticsOption{"no-statistics", "", "make a page without reading all the weights"};
inline constexpr Option activationsOption{"activations", "FILE",
                                          "values that a runtime has recorded; twice when comparing"};
inline constexpr Option nodeDataOption{"node-data", "FILE", "your own figures for nodes, as CSV or JSON"};
inline constexpr Option supportedOption{"supported", "FILE", "the operator types that a target has, one on each line"};
inline constexpr Option profileOption{"profile", "TRACE.json", "times that a runtime has measured"};

/// Null unless the option is given.
const Format* chosenFormat(const Invocation& call);
const Theme* chosenTheme(const Invocation& call);
ViewOptions viewOptionsFrom(const Invocation& call, ViewOptions defaults = {});
Grouping groupingFrom(const Invocation& call);
/// Without the option, those who choose the groups themselves get operators.
Detail detailFrom(const Invocation& call);
/// Throws UsageError unless there is none, or one for each model.
std::vector<std::string> recordingPaths(const Invocation& call, std::size_t models);
InputSizes chosenSizes(const Invocation& call);
html::Options pageOptionsFrom(const Invocation& call);
}  // namespace netloupe::cli
