#include "formats/building/record_pool.h"

#include <optional>

#include <tsl/robin_set.h>

#include "core/model/hashing.h"

namespace netloupe {
namespace {

std::uint64_t hashOfRecord(const std::string& text) {
    return std::hash<std::string>()(text);
}

std::uint64_t hashOfRecord(const Operator& op) {
    std::uint64_t hash = 0;
    for (const std::string* text : {&op.type, &op.domain, &op.displayType, &op.fusedActivation}) {
        hash = mixIn(hash, hashOfRecord(*text));
    }
    for (const std::vector<Port>* ports : {&op.inputPorts, &op.outputPorts}) {
        for (const Port& port : *ports) {
            hash = mixIn(mixIn(hash, hashOfRecord(port.name)), port.count);
        }
    }
    return hash;
}

std::uint64_t hashOfRecord(const ValueType& type) {
    return hashOf(type);
}

}  // namespace

template <class Record>
class RecordSet {
public:
    void share(Shared<Record>& record) {
        // Any other is blank, or is shared already.
        if (!record.isSoleOwner()) {
            return;
        }
        // Neighbours are often alike, and a large set is slow to reach into.
        if (!latest_ || **latest_ != *record) {
            // Equal records mostly lie close together. Forgetting old ones keeps the set within the processor's cache.
            if (records_.size() == mostRemembered) {
                records_.clear();
            }
            latest_ = *records_.insert(record).first;
        }
        record = *latest_;
    }

    Shared<Record> sharedFrom(Record record) {
        if (latest_ && **latest_ == record) {
            return *latest_;
        }
        Shared<Record> shared(std::move(record));
        share(shared);
        return shared;
    }

private:
    struct Hash {
        std::size_t operator()(const Shared<Record>& record) const { return hashOfRecord(*record); }
    };
    struct Equal {
        bool operator()(const Shared<Record>& one, const Shared<Record>& other) const { return *one == *other; }
    };

    static constexpr std::size_t mostRemembered = 2048;
    static constexpr bool storesHashes = true;

    tsl::robin_set<Shared<Record>, Hash, Equal, std::allocator<Shared<Record>>, storesHashes> records_;
    std::optional<Shared<Record>> latest_;
};

struct RecordPool::Sets {
    RecordSet<Operator> operators;
    RecordSet<std::string> scopes;
    RecordSet<ValueType> types;
};

RecordPool::RecordPool() : sets_(std::make_unique<Sets>()) {}
RecordPool::~RecordPool() = default;

void RecordPool::share(Shared<Operator>& op) {
    sets_->operators.share(op);
}

void RecordPool::share(Shared<std::string>& scope) {
    sets_->scopes.share(scope);
}

Shared<std::string> RecordPool::sharedScope(std::string scope) {
    return sets_->scopes.sharedFrom(std::move(scope));
}

Shared<ValueType> RecordPool::sharedType(ValueType type) {
    return sets_->types.sharedFrom(std::move(type));
}

void RecordPool::share(Shared<ValueType>& type) {
    sets_->types.share(type);
}

}  // namespace netloupe
