#include "formats/pytorch/script_symbol.h"

#include <algorithm>

#include "core/model/errors.h"

namespace netloupe::pytorch {

const Collection* Symbol::collection() const {
    const auto* shared = as<std::shared_ptr<const Collection>>();
    return shared != nullptr ? shared->get() : nullptr;
}

bool Symbol::isConstant() const {
    return collection() != nullptr ? std::ranges::all_of(collection()->items, &Symbol::isConstant)
                                   : as<Flowing>() == nullptr && object() == nullptr;
}

bool Symbol::operator==(const Symbol& other) const {
    if (collection() == nullptr || other.collection() == nullptr || collection() == other.collection()) {
        return content == other.content;
    }
    return collection()->items == other.collection()->items;
}

Symbol collectionOf(Collection::Kind kind, std::vector<Symbol> items, std::vector<std::string> fields) {
    constexpr std::size_t mostItems = 1U << 20U;
    constexpr std::size_t deepest = 32;
    Collection made{kind, std::move(items), std::move(fields)};
    for (const Symbol& item : made.items) {
        const Collection* inner = item.collection();
        made.size += 1 + (inner != nullptr ? inner->size : 0);
        made.depth = std::max(made.depth, inner != nullptr ? inner->depth + 1 : 0);
    }
    if (made.size > mostItems || made.depth > deepest) {
        throw Error("a list in it is too long or too deep");
    }
    return {std::make_shared<const Collection>(std::move(made))};
}

}  // namespace netloupe::pytorch
