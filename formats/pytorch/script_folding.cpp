#include "formats/pytorch/script_folding.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "core/text/plain_text.h"

namespace netloupe::pytorch {
namespace {

using Folded = std::optional<Symbol>;

std::optional<double> realIn(const Symbol& symbol) {
    if (const auto* whole = symbol.as<std::int64_t>()) {
        return static_cast<double>(*whole);
    }
    if (const auto* truth = symbol.as<bool>()) {
        return *truth ? 1 : 0;
    }
    return symbol.as<double>() != nullptr ? std::optional(*symbol.as<double>()) : std::nullopt;
}

/// Up to here, sums and products of integers are exact as reals.
bool isSmall(double number) {
    return std::abs(number) < 1e15;
}

Folded foldNumbers(std::string_view name, double left, double right, bool areWhole) {
    const std::map<std::string_view, bool> truths{{"eq", left == right}, {"ne", left != right}, {"lt", left < right},
                                                  {"le", left <= right}, {"gt", left > right},  {"ge", left >= right}};
    if (truths.contains(name)) {
        return Symbol{truths.at(name)};
    }
    const std::map<std::string_view, double> numbers{{"add", left + right},
                                                     {"sub", left - right},
                                                     {"mul", left * right},
                                                     {"div", left / right},
                                                     {"floordiv", std::floor(left / right)},
                                                     {"remainder", left - right * std::floor(left / right)}};
    if (!numbers.contains(name) || !isSmall(numbers.at(name))) {
        return std::nullopt;
    }
    return areWhole && name != "div" ? Symbol{static_cast<std::int64_t>(numbers.at(name))} : Symbol{numbers.at(name)};
}

Folded foldIdentity(const Symbol& left, const Symbol& right) {
    const Symbol& other = left.isNone() ? right : left;
    const bool isOpen = other.as<Flowing>() != nullptr && other.as<Flowing>()->mayBeNone;
    if (left.isNone() || right.isNone()) {
        return isOpen ? Folded() : Symbol{other.isNone()};
    }
    return left.as<bool>() != nullptr && right.as<bool>() != nullptr ? Symbol{left == right} : Folded();
}

Folded itemOf(const Collection& all, const Symbol& index) {
    const auto count = std::ssize(all.items);
    if (all.kind == Collection::Dictionary) {
        for (std::int64_t key = count - 2; key >= 0; key -= 2) {
            if (all.items[key] == index) {
                return all.items[key + 1];
            }
        }
    } else if (const auto* position = index.as<std::int64_t>();
               position != nullptr && *position >= -count && *position < count) {
        return all.items[(*position + count) % count];
    }
    return std::nullopt;
}

Folded sliceOf(const Collection& all, std::span<const Symbol> bounds) {
    const auto count = std::ssize(all.items);
    std::array<std::int64_t, 3> given{0, count, 1};
    for (std::size_t index = 0; index < std::min(bounds.size(), given.size()); ++index) {
        if (const auto* bound = bounds[index].as<std::int64_t>()) {
            given.at(index) = *bound;
        } else if (!bounds[index].isNone()) {
            return std::nullopt;
        }
    }
    const auto at = [&](std::int64_t bound) {
        return all.items.begin() + std::clamp<std::int64_t>(bound < 0 ? bound + count : bound, 0, count);
    };
    return given[2] == 1 ? collectionOf(all.kind, {at(given[0]), std::max(at(given[0]), at(given[1]))}) : Folded();
}

/// Every other item of a dictionary.
std::vector<Symbol> halfOf(const Collection& all, std::size_t first) {
    std::vector<Symbol> half;
    for (std::size_t index = first; index < all.items.size(); index += 2) {
        half.push_back(all.items[index]);
    }
    return half;
}

Folded foldDictionary(std::string_view name, const Collection& all, std::span<const Symbol> rest) {
    const std::vector<Symbol> keys = halfOf(all, 0);
    if (!std::ranges::all_of(keys, &Symbol::isConstant) || (!rest.empty() && !rest[0].isConstant())) {
        return std::nullopt;
    }
    if (name == "len") {
        return Symbol{std::ssize(keys)};
    }
    if (name == "keys" || name == "values") {
        return collectionOf(Collection::List, halfOf(all, name == "keys" ? 0 : 1));
    }
    if (rest.empty()) {
        return std::nullopt;
    }
    const auto position = static_cast<std::size_t>(std::ranges::find(keys, rest[0]) - keys.begin());
    if (name == "_set_item" && rest.size() == 2) {
        std::vector<Symbol> items = all.items;
        items.resize(2 * std::max(keys.size(), position + 1));
        std::ranges::copy(rest, items.begin() + static_cast<std::ptrdiff_t>(2 * position));
        return collectionOf(Collection::Dictionary, std::move(items));
    }
    if (name == "__contains__") {
        return Symbol{position < keys.size()};
    }
    return name == "__getitem__" ? itemOf(all, rest[0]) : Folded();
}

Folded foldSequence(std::string_view name, const Collection& all, std::span<const Symbol> rest) {
    if (name == "len") {
        return Symbol{std::ssize(all.items)};
    }
    if (name == "list" || name == "copy") {
        return collectionOf(Collection::List, all.items);
    }
    if (name == "slice") {
        return sliceOf(all, rest);
    }
    if (rest.size() != 1) {
        return std::nullopt;
    }
    if (name == "__getitem__") {
        return itemOf(all, rest[0]);
    }
    if (name == "__contains__" && rest[0].isConstant() && std::ranges::all_of(all.items, &Symbol::isConstant)) {
        return Symbol{std::ranges::count(all.items, rest[0]) > 0};
    }
    const bool joins = (name == "add" || name == "add_" || name == "extend") && rest[0].collection() != nullptr;
    if (!joins && name != "append") {
        return std::nullopt;
    }
    std::vector<Symbol> items = all.items;
    std::ranges::copy(joins ? std::span(rest[0].collection()->items) : rest, std::back_inserter(items));
    return collectionOf(all.kind, std::move(items));
}

Folded foldOne(std::string_view name, const Symbol& only) {
    if (const auto* text = only.as<std::string>(); text != nullptr && name == "Float") {
        const std::optional<double> number = parseNumber<double>(*text);
        return number ? Symbol{*number} : Folded();
    }
    const std::optional<double> number = realIn(only);
    if (!number) {
        return std::nullopt;
    }
    if (name == "__not__" || name == "Bool") {
        return Symbol{(*number != 0) == (name == "Bool")};
    }
    if (name == "Float") {
        return Symbol{*number};
    }
    if (name == "neg") {
        return foldNumbers("sub", 0, *number, only.as<double>() == nullptr);
    }
    return name == "Int" && isSmall(*number) ? Symbol{static_cast<std::int64_t>(*number)} : Folded();
}

Folded foldTwo(std::string_view name, const Symbol& left, const Symbol& right) {
    if (name == "__is__" || name == "__isnot__") {
        const Folded isSame = foldIdentity(left, right);
        return isSame ? Symbol{*isSame->as<bool>() == (name == "__is__")} : Folded();
    }
    if ((name == "__and__" || name == "__or__") && left.as<bool>() != nullptr && right.as<bool>() != nullptr) {
        return *left.as<bool>() == (name == "__or__") ? left : right;
    }
    if (realIn(left) && realIn(right)) {
        return foldNumbers(name, *realIn(left), *realIn(right),
                           left.as<double>() == nullptr && right.as<double>() == nullptr);
    }
    const bool compares = (name == "eq" || name == "ne") && left.isConstant() && right.isConstant();
    return compares ? Symbol{(left == right) == (name == "eq")} : Folded();
}

}  // namespace

std::optional<Symbol> folded(std::string_view name, std::span<const Symbol> arguments) {
    if (arguments.empty()) {
        return std::nullopt;
    }
    if (const Collection* all = arguments[0].collection()) {
        const auto fold = all->kind == Collection::Dictionary ? foldDictionary : foldSequence;
        if (Folded result = fold(name, *all, arguments.subspan(1))) {
            return result;
        }
    }
    if (arguments.size() == 1) {
        return foldOne(name, arguments[0]);
    }
    return arguments.size() == 2 ? foldTwo(name, arguments[0], arguments[1]) : std::nullopt;
}

}  // namespace netloupe::pytorch
