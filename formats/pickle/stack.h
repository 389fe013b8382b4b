#pragma once

#include <unordered_map>
#include <vector>

#include "formats/pickle/input.h"
#include "formats/pickle/object.h"

namespace netloupe::pickle {

/// What one pickle works on: its stack, the marks in that, and its memo. Faults are reported through the input.
class Stack {
public:
    explicit Stack(const Input& input) : input_(&input) {}

    void push(Object* object) { objects_.push_back(object); }
    Object* top() const;
    Object* pop();
    std::vector<const Object*> popLast(std::size_t count);

    void mark() { marks_.push_back(objects_.size()); }
    std::vector<const Object*> popToMark();
    /// Drops the top, which can be a mark.
    void discard();

    void remember(std::uint64_t key) { memo_[key] = top(); }
    void rememberAsNext() { remember(memo_.size()); }
    void recall(std::uint64_t key);

private:
    const Input* input_;
    std::vector<Object*> objects_;
    std::vector<std::size_t> marks_;
    std::unordered_map<std::uint64_t, Object*> memo_;
};

}  // namespace netloupe::pickle
