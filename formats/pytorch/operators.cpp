#include "formats/pytorch/operators.h"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "core/text/plain_text.h"
#include "formats/operators/operator_table.h"
#include "resources/embedded.h"

namespace netloupe::pytorch {
namespace {

/// Anyone can register an operator called "linear" in a namespace of their own.
bool isKnownNamespace(std::string_view name) {
    constexpr std::array<std::string_view, 10> known{
        "aten",  "dim_order_ops", "executorch_prim",      "export", "higher_order", "prim",
        "prims", "quantized",     "quantized_decomposed", "torchao"};
    return std::ranges::find(known, name) != known.end();
}

/// "relu_" is relu.
std::string_view plainName(std::string_view name) {
    name.remove_suffix(name.ends_with('_') && !name.ends_with("__") ? 1 : 0);
    return name;
}

/// The name, and then each form.
std::vector<std::string_view> lineOf(std::string_view name) {
    static const auto lines = [] {
        std::unordered_map<std::string_view, std::string_view> byName;
        for (const std::string_view line : split(embedded::formatFile("pytorch/arguments.list"), '\n')) {
            byName.emplace(line.substr(0, line.find('\t')), line);
        }
        return byName;
    }();
    const auto found = lines.find(name);
    return found != lines.end() ? split(found->second, '\t') : std::vector<std::string_view>();
}

ArgumentKind kindOfParameter(std::string_view parameter) {
    const std::size_t mark = parameter.find_first_of("!*[");
    if (mark == std::string_view::npos) {
        return ArgumentKind::Plain;
    }
    if (parameter[mark] == '[') {
        return ArgumentKind::List;
    }
    return parameter[mark] == '!' ? ArgumentKind::Tensor : ArgumentKind::Tensors;
}

/// How many of the arguments are of another kind than the form's. Nothing if their number does not fit.
std::optional<std::size_t> misfitsIn(std::span<const std::string_view> form, std::span<const ArgumentKind> kinds) {
    if (kinds.size() > form.size() || (kinds.size() < form.size() && !form[kinds.size()].ends_with('?'))) {
        return std::nullopt;
    }
    std::size_t misfits = 0;
    for (std::size_t index = 0; index < kinds.size(); ++index) {
        misfits += kinds[index] != ArgumentKind::Null && kinds[index] != kindOfParameter(form[index]) ? 1 : 0;
    }
    return misfits;
}

}  // namespace

void describeOperator(Node& node, std::string_view space, std::string_view name) {
    static const OperatorTable table(embedded::formatFile("pytorch/operators.tsv"),
                                     embedded::formatFile("pytorch/operators.rules"));
    const OperatorInfo* info = isKnownNamespace(space) ? table.find(plainName(name)) : nullptr;
    Operator& op = node.op.edit();
    op.displayType = name;
    op.info = info;
    op.category = info != nullptr ? info->category : Category::Other;
}

std::vector<std::string> argumentNames(std::string_view space, std::string_view name,
                                       std::span<const ArgumentKind> kinds) {
    const std::vector<std::string_view> line =
        isKnownNamespace(space) ? lineOf(plainName(name)) : std::vector<std::string_view>();
    std::vector<std::string_view> best;
    std::size_t fewest = SIZE_MAX;
    for (std::size_t index = 1; index < line.size(); ++index) {
        std::vector<std::string_view> form = split(line[index], ' ');
        if (const std::size_t misfits = misfitsIn(form, kinds).value_or(SIZE_MAX); misfits < fewest) {
            fewest = misfits;
            best = std::move(form);
        }
    }
    std::vector<std::string> names;
    for (std::size_t index = 0; index < kinds.size(); ++index) {
        names.push_back(best.empty() ? "arg" + std::to_string(index)
                                     : std::string(best[index].substr(0, best[index].find_first_of("!*[?"))));
    }
    return names;
}

}  // namespace netloupe::pytorch
