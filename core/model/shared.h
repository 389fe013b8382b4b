#pragma once

#include <atomic>
#include <cstddef>
#include <utility>

namespace netloupe {

/// A record that many nodes or values can have in common, at the cost of a pointer each, which is half of what
/// std::shared_ptr takes. It is copied when it is edited, and takes no memory of its own until then.
template <class Record>
class Shared {
public:
    Shared() = default;
    Shared(Record record) : held_(new Held{std::move(record)}) {}  // NOLINT(google-explicit-constructor)
    Shared(const Shared& other) : held_(other.held_) {
        if (held_ != nullptr) {
            ++held_->owners;
        }
    }
    Shared(Shared&& other) noexcept : held_(std::exchange(other.held_, nullptr)) {}
    Shared& operator=(Shared other) noexcept {
        std::swap(held_, other.held_);
        return *this;
    }
    ~Shared() {
        if (held_ != nullptr && --held_->owners == 0) {
            destroy(held_);
        }
    }

    const Record& operator*() const { return held_ != nullptr ? held_->record : blank; }
    const Record* operator->() const { return &**this; }

    /// Only for a model that is being built, and so belongs to one thread.
    Record& edit() {
        if (!isSoleOwner()) {
            *this = Shared(**this);
        }
        return held_->record;
    }

    bool isSoleOwner() const { return held_ != nullptr && held_->owners == 1; }

private:
    struct Held {
        Record record;
        std::atomic<std::size_t> owners = 1;
    };

    /// Where it is inlined, GCC cannot follow the count and warns of a use after it.
    [[gnu::noinline]] static void destroy(Held* held) { delete held; }

    static inline const Record blank{};
    Held* held_ = nullptr;
};

}  // namespace netloupe
