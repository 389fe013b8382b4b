#include "formats/pickle/parts.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace netloupe::pickle {

namespace {

void addEntries(std::vector<Part>& parts, const Object& dictionary, bool areAttributes) {
    for (const auto& [key, value] : dictionary.entries) {
        // PyTorch's modules keep their parts in these, and its own names leave them out.
        const bool isTransparent =
            areAttributes && (key->text == "_modules" || key->text == "_parameters" || key->text == "_buffers");
        parts.push_back({value, isTransparent ? nullptr : key});
    }
}

}  // namespace

bool isLeaf(const Object* object) {
    return object->kind < Object::Tuple || object->kind == Object::Global;
}

std::vector<Part> partsOf(const Object& object) {
    std::vector<Part> parts;
    if (object.entries.empty()) {
        parts = attributesIn(object.stateOrNone());
    }
    addEntries(parts, object, object.kind == Object::Call);
    if (object.shortClassName() == "OrderedDict") {
        // Python 2 gives it its entries as a list of pairs.
        for (const Object* pair : object.argument(0).items) {
            parts.push_back({&pair->item(1), &pair->item(0)});
        }
    }
    for (std::size_t i = 0; i < object.items.size(); ++i) {
        parts.push_back({object.items[i], nullptr, std::to_string(i)});
    }
    if (parts.empty() && object.kind == Object::Call) {
        for (const Object* rest : {object.arguments, object.state}) {
            if (rest != nullptr && !std::ranges::all_of(rest->items, isLeaf)) {
                parts.push_back({rest});
            }
        }
    }
    return parts;
}

std::vector<Part> attributesIn(const Object& state) {
    std::vector<Part> parts;
    addEntries(parts, state, true);
    const auto isDictionaryOrNone = [](const Object* item) {
        return item->kind == Object::Dict || item->kind == Object::None;
    };
    if (state.kind == Object::Tuple && state.items.size() == 2 &&
        std::ranges::all_of(state.items, isDictionaryOrNone)) {
        addEntries(parts, state.item(0), true);
        addEntries(parts, state.item(1), true);
    }
    return parts;
}

std::vector<Part> elementsOf(const PickledArray& array) {
    const std::vector<const Object*>& elements = array.elements->items;
    if (elements.size() == 1) {
        return {{elements[0]}};
    }
    const std::vector<std::int64_t>& shape = array.layout.shape;
    std::vector<std::int64_t> index(shape.size());
    std::vector<Part> parts;
    for (const Object* element : elements) {
        parts.push_back({element, nullptr, fmt::to_string(fmt::join(index, "."))});
        for (std::size_t axis = shape.size(); axis-- > 0 && ++index[axis] == shape[axis];) {
            index[axis] = 0;
        }
    }
    return parts;
}

}  // namespace netloupe::pickle
