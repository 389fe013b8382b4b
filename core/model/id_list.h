#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <utility>

namespace netloupe {

/// A list of IDs in 16 bytes. Most have one or two, which then need no further memory.
template <class Id>
class IdList {
public:
    using value_type = Id;
    using const_iterator = const Id*;

    IdList() = default;
    IdList(std::initializer_list<Id> ids) { append(ids); }
    explicit IdList(std::span<const Id> ids) { append(ids); }
    IdList(const IdList& other) { append(other); }
    IdList(IdList&& other) noexcept : storage_(other.storage_), size_(std::exchange(other.size_, 0)) {}

    IdList& operator=(IdList other) noexcept {
        std::swap(storage_, other.storage_);
        std::swap(size_, other.size_);
        return *this;
    }

    ~IdList() { release(); }

    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    const Id* data() const { return isInline() ? storage_.few.data() : storage_.many; }
    const Id* begin() const { return data(); }
    const Id* end() const { return data() + size_; }
    /// Through a span, whose bounds the standard library checks.
    Id operator[](std::size_t position) const { return std::span(data(), size_)[position]; }
    Id front() const { return (*this)[0]; }
    Id back() const { return (*this)[size() - 1]; }

    void clear() { *this = {}; }
    bool operator==(const IdList& other) const { return std::ranges::equal(*this, other); }

    void push_back(Id id) {  // NOLINT(readability-identifier-naming): the name that std::back_inserter needs
        if (size_ < inlineCount) {
            storage_.few[size_++] = id;
            return;
        }
        // The capacity is the next power of two.
        if (std::has_single_bit(size_)) {
            Id* const larger = new Id[2 * size()];
            std::ranges::copy(*this, larger);
            release();
            storage_.many = larger;
        }
        storage_.many[size_++] = id;
    }

    /// `ids` must not be part of this list.
    void append(std::span<const Id> ids) {
        for (const Id id : ids) {
            push_back(id);
        }
    }

private:
    static constexpr std::uint32_t inlineCount = 2;

    bool isInline() const { return size_ <= inlineCount; }

    void release() {
        if (!isInline()) {
            delete[] storage_.many;
        }
    }

    union Storage {
        std::array<Id, inlineCount> few;
        Id* many;
    };

    Storage storage_{};
    std::uint32_t size_ = 0;
};

}  // namespace netloupe
