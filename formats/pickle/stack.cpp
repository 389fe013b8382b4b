#include "formats/pickle/stack.h"

#include <algorithm>

namespace netloupe::pickle {

Object* Stack::top() const {
    if (objects_.size() <= (marks_.empty() ? 0 : marks_.back())) {
        input_->fail("the pickle takes from an empty stack");
    }
    return objects_.back();
}

Object* Stack::pop() {
    Object* const object = top();
    objects_.pop_back();
    return object;
}

std::vector<const Object*> Stack::popLast(std::size_t count) {
    std::vector<const Object*> items(count);
    std::generate(items.rbegin(), items.rend(), [&] { return pop(); });
    return items;
}

std::vector<const Object*> Stack::popToMark() {
    if (marks_.empty()) {
        input_->fail("the pickle lacks a mark");
    }
    std::vector<const Object*> items = popLast(objects_.size() - marks_.back());
    marks_.pop_back();
    return items;
}

void Stack::discard() {
    if (!marks_.empty() && marks_.back() == objects_.size()) {
        marks_.pop_back();
    } else {
        pop();
    }
}

void Stack::recall(std::uint64_t key) {
    const auto found = memo_.find(key);
    if (found == memo_.end()) {
        input_->fail("the pickle recalls an object that it never stored");
    }
    push(found->second);
}

}  // namespace netloupe::pickle
