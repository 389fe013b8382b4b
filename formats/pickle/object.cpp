#include "formats/pickle/object.h"

namespace netloupe::pickle {

const Object& Object::none() {
    static const Object instance;
    return instance;
}

std::string_view Object::className() const {
    const Object* named = kind == Call ? callee : this;
    // Protocols before 2 make an instance by a helper that takes the class.
    if (kind == Call && named->text.ends_with("reg._reconstructor")) {
        named = &argument(0);
    }
    return named->kind == Global ? named->text : std::string_view();
}

const std::vector<std::pair<const Object*, const Object*>>& Object::members() const {
    if (!entries.empty() || state == nullptr) {
        return entries;
    }
    if (state->kind != Tuple) {
        return state->entries;
    }
    // A class with __slots__ has a pair of dictionaries.
    return state->item(state->item(0).entries.empty() ? 1 : 0).entries;
}

const Object& Object::member(std::string_view key) const {
    for (const auto& [name, value] : members()) {
        if (name->kind == Text && name->text == key) {
            return *value;
        }
    }
    return none();
}

std::vector<std::int64_t> Object::integers() const {
    std::vector<std::int64_t> numbers;
    for (const Object* number : items) {
        numbers.push_back(number->kind == Integer ? number->integer : -1);
    }
    return numbers;
}

}  // namespace netloupe::pickle
