#include "formats/pytorch/script_objects.h"

#include "core/model/errors.h"

namespace netloupe::pytorch {

Symbol ScriptObjects::create(const std::string& className, const std::string& path) {
    objects_.push_back({className, path});
    return {&objects_.back()};
}

Symbol ScriptObjects::symbolOf(const pickle::Object& saved, const std::string& path, int depth) {
    constexpr int deepest = 32;
    if (depth > deepest) {
        throw Error("a list in it is too deep");
    }
    if (!symbols_.contains(&saved)) {
        symbols_.emplace(&saved, convert(saved, path, depth));
    }
    return symbols_.at(&saved);
}

Symbol ScriptObjects::convert(const pickle::Object& saved, const std::string& path, int depth) {
    using pickle::Object;
    std::vector<Symbol> items;
    switch (saved.kind) {
        case Object::Bool: return {saved.integer != 0};
        case Object::Integer: return {saved.integer};
        case Object::Real: return {saved.real};
        case Object::Text: return {saved.text};
        case Object::Tuple:
        case Object::List:
            for (const Object* item : saved.items) {
                items.push_back(symbolOf(*item, path, depth + 1));
            }
            return collectionOf(saved.kind == Object::List ? Collection::List : Collection::Tuple, std::move(items));
        case Object::Dict:
            for (const auto& [key, value] : saved.entries) {
                items.push_back(symbolOf(*key, path, depth + 1));
                items.push_back(symbolOf(*value, path, depth + 1));
            }
            return collectionOf(Collection::Dictionary, std::move(items));
        case Object::Call: break;
        default: return {};
    }
    if (std::optional<Value> weight = state_.weightOf(saved)) {
        return graph_.addWeight(std::move(*weight));
    }
    const std::string className(saved.className());
    // A class of C++, such as packed weights, stands for its state. Other calls only tag a list or name a device.
    if (className.starts_with("__torch__.torch.classes.")) {
        return symbolOf(saved.stateOrNone(), path, depth + 1);
    }
    if (!className.starts_with("__torch__")) {
        return symbolOf(saved.argument(0), path, depth + 1);
    }
    Symbol object = create(className, path);
    object.object()->saved = &saved;
    return object;
}

}  // namespace netloupe::pytorch
