#include "core/groups/module_tree.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>
#include <unordered_set>
#include <utility>

#include "core/groups/numbered_names.h"
#include "core/model/hashing.h"

namespace netloupe {
namespace {

constexpr int deepestModule = 16;
constexpr std::size_t mostTensorsOnCard = 12;
constexpr std::size_t mostModulesInGroup = 52;

/// A module while the tree is being made.
struct Branch {
    std::string name;
    std::vector<Module::Entry> tensors;
    std::vector<Branch> branches;
    std::size_t repeats = 0;
    /// Equal for modules with the same names and shapes within.
    std::size_t signature = 0;
};

/// Where the first module of a name ends. A number belongs to the word before it, as in "layers.3".
std::size_t endOfFirstModule(std::string_view name) {
    std::size_t end = name.find_first_of("./", 1);
    if (end != std::string_view::npos && name[end] == '.' && name.find_first_not_of("0123456789") < end) {
        const std::size_t next = name.find_first_of("./", end + 1);
        const bool isNumber = next != end + 1 && name.find_first_not_of("0123456789", end + 1) == next;
        if (isNumber) {
            end = next;
        }
    }
    return end == name.size() - 1 ? std::string_view::npos : end;
}

Branch branchOver(std::span<Branch> branches) {
    return {.name = rangeName(branches.front().name, branches.back().name),
            .branches = {std::make_move_iterator(branches.begin()), std::make_move_iterator(branches.end())}};
}

/// Files often list names by the alphabet, which puts layer 10 before layer 2.
void sortByNumber(std::vector<Branch>& branches) {
    std::map<std::string, std::size_t> firstOfStem;
    std::vector<std::tuple<std::size_t, std::size_t, std::string_view, std::size_t>> keys;
    keys.reserve(branches.size());
    for (const Branch& branch : branches) {
        keys.emplace_back(firstOfStem.emplace(stemOf(branch.name), keys.size()).first->second, branch.name.size(),
                          branch.name, keys.size());
    }
    std::ranges::sort(keys);
    std::vector<Branch> sorted;
    std::ranges::transform(keys, std::back_inserter(sorted),
                           [&](const auto& key) { return std::move(branches[std::get<3>(key)]); });
    branches = std::move(sorted);
}

void divideAmongRanges(std::vector<Branch>& branches, std::size_t limit) {
    while (branches.size() > limit) {
        constexpr std::size_t share = 25;
        std::vector<Branch> ranges;
        for (std::size_t first = 0; first < branches.size(); first += share) {
            ranges.push_back(branchOver(std::span(branches).subspan(first, std::min(share, branches.size() - first))));
        }
        branches = std::move(ranges);
    }
}

void stackCopies(std::vector<Branch>& branches) {
    std::vector<Branch> result;
    for (auto first = branches.begin(); first != branches.end();) {
        const std::string stem = stemOf(first->name);
        const auto end = std::find_if(first, branches.end(), [&](const Branch& other) {
            return other.signature != first->signature || stemOf(other.name) != stem;
        });
        if (end - first > 1) {
            result.push_back(branchOver({first, end}));
            result.back().repeats = end - first;
            divideAmongRanges(result.back().branches, 3 * mostModulesInGroup);
        } else {
            result.push_back(std::move(*first));
        }
        first = end;
    }
    branches = std::move(result);
}

/// A module with more than one card's worth, or with modules of its own, holds its tensors in cards.
void moveTensorsToCards(Branch& branch) {
    std::vector<Branch> cards;
    for (std::size_t index = 0; index < branch.tensors.size(); ++index) {
        if (index % mostTensorsOnCard == 0) {
            cards.push_back({.name = branch.tensors.size() > mostTensorsOnCard ? "from " + branch.tensors[index].label
                                                                               : "tensors"});
        }
        cards.back().tensors.push_back(std::move(branch.tensors[index]));
    }
    branch.tensors.clear();
    branch.branches.insert(branch.branches.begin(), std::make_move_iterator(cards.begin()),
                           std::make_move_iterator(cards.end()));
}

/// `branch` comes with all its tensors, labelled by the rest of their names.
void grow(Branch& branch, const Graph& graph, int depth, const Progress& progress) {
    progress.throwIfCancelled();
    std::map<std::string, std::size_t> branchNamed;
    for (Module::Entry& entry : std::exchange(branch.tensors, {})) {
        // Types are left out, since quantisers choose them layer by layer.
        const std::vector<std::int64_t>& shape = graph[entry.value].tensor->shape;
        branch.signature += std::accumulate(shape.begin(), shape.end(), std::hash<std::string>()(entry.label), mixIn);
        const std::size_t end = depth < deepestModule ? endOfFirstModule(entry.label) : std::string::npos;
        if (end == std::string::npos) {
            branch.tensors.push_back(std::move(entry));
            continue;
        }
        const auto [named, isNew] = branchNamed.emplace(entry.label.substr(0, end), branch.branches.size());
        if (isNew) {
            branch.branches.push_back({.name = named->first});
        }
        branch.branches[named->second].tensors.push_back({entry.label.substr(end + 1), entry.value});
    }
    sortByNumber(branch.branches);
    std::ranges::for_each(branch.branches, [&](Branch& inner) { grow(inner, graph, depth + 1, progress); });
    if (depth > 0 && branch.tensors.empty() && branch.branches.size() == 1 && branch.branches[0].branches.empty()) {
        // A frame around one card would say no more than a longer title.
        branch.name += '.' + branch.branches[0].name;
        branch.tensors = std::move(branch.branches[0].tensors);
        branch.branches.clear();
    }
    stackCopies(branch.branches);
    if (depth == 0 || !branch.branches.empty() || branch.tensors.size() > mostTensorsOnCard) {
        moveTensorsToCards(branch);
    }
    divideAmongRanges(branch.branches, mostModulesInGroup);
}

void addBranches(GroupTree& tree, GroupId id, std::vector<Branch>& branches) {
    tree.groups[indexOf(id)].boxCount = branches.size();
    for (Branch& branch : branches) {
        if (!branch.branches.empty()) {
            addBranches(tree, tree.add(id, branch.name, branch.repeats), branch.branches);
            continue;
        }
        for (const Module::Entry& entry : branch.tensors) {
            tree.groupOfMember[indexOf(entry.value)] = id;
        }
        tree.modules.push_back({std::move(branch.name), std::move(branch.tensors)});
    }
}

void addModuleTotals(GroupTree& tree, const Graph& graph) {
    // Tied weights are one tensor under several names.
    std::unordered_set<const Tensor*> counted;
    for (std::size_t index = 0; index < graph.values.size(); ++index) {
        const TensorPtr& tensor = graph.values[index].tensor;
        tree.count(index, tensor && counted.insert(tensor.get()).second ? tensor->elementCount() : 0, Category::Layer);
    }
    tree.passTotalsOutwards();
    // An embedding is one tensor, and can be most of the parameters.
    for (Group& group : tree.groups) {
        group.isProminent = tree.isLarge(group) || group.parameters > tree[rootGroup].parameters / 4;
    }
}

}  // namespace

GroupTree buildModuleTree(const Graph& graph, const Progress& progress) {
    Branch root;
    for (std::size_t index = 0; index < graph.values.size(); ++index) {
        if (graph.values[index].tensor) {
            root.tensors.push_back({graph.values[index].name, idAt<ValueId>(index)});
        }
    }
    grow(root, graph, 0, progress);
    GroupTree tree(graph);
    addBranches(tree, rootGroup, root.branches);
    addModuleTotals(tree, graph);
    return tree;
}

}  // namespace netloupe
