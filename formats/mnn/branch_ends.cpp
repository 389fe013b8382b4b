#include "formats/mnn/branch_ends.h"

#include <numeric>
#include <unordered_map>

namespace netloupe::mnn {

namespace {

using PositionsByName = std::unordered_map<std::string, std::int64_t>;

std::int64_t positionOfName(const PositionsByName& positions, const std::string& name) {
    const auto found = positions.find(name);
    return found != positions.end() ? found->second : -1;
}

}  // namespace

Attributes branchEndsOf(const FlatTable& parameters, const std::string& branch, const FlatTable& subgraph) {
    const FlatVector names = subgraph.vector("tensors");
    PositionsByName fed;
    std::int64_t position = 0;
    for (const FlatTable& aliases : parameters.vector("aliases_inputs").tables()) {
        for (std::string& name : aliases.vector("data").texts()) {
            fed[std::move(name)] = position;
        }
        ++position;
    }
    std::vector<std::int64_t> inputs;
    for (const std::int64_t number : subgraph.vector("inputs").integers()) {
        inputs.push_back(positionOfName(fed, names.text(number)));
    }

    PositionsByName given;
    std::vector<std::int64_t> outputs = subgraph.vector("outputs").integers();
    for (std::size_t index = 0; index < outputs.size(); ++index) {
        given.emplace(names.text(outputs[index]), index);
    }
    std::iota(outputs.begin(), outputs.end(), 0);
    if (parameters.has("aliases_outputs")) {
        outputs.clear();
        for (const FlatTable& pair : parameters.vector("aliases_outputs").tables()) {
            const std::size_t side = branch == "then" ? 0 : 1;
            const FlatVector aliases = pair.vector("data");
            outputs.push_back(side < aliases.size() ? positionOfName(given, aliases.text(side)) : -1);
        }
    }
    return {{branch + "_inputs", {std::move(inputs)}}, {branch + "_outputs", {std::move(outputs)}}};
}

}  // namespace netloupe::mnn
