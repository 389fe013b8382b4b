#pragma once

#include <memory>
#include <utility>

namespace netloupe {

/// A record that many nodes or values can have in common, at the cost of a pointer each. It is copied when it is
/// edited, and takes no memory of its own until then.
template <class Record>
class Shared {
public:
    Shared() = default;
    Shared(Record record)
        : record_(std::make_shared<Record>(std::move(record))) {}  // NOLINT(google-explicit-constructor)

    const Record& operator*() const { return record_ ? *record_ : blank; }
    const Record* operator->() const { return &**this; }

    /// Only for a model that is being built, and so belongs to one thread.
    Record& edit() {
        if (!isSoleOwner()) {
            record_ = std::make_shared<Record>(**this);
        }
        return *record_;
    }

    bool isSoleOwner() const { return record_.use_count() == 1; }

private:
    static inline const Record blank{};

    std::shared_ptr<Record> record_;
};

}  // namespace netloupe
