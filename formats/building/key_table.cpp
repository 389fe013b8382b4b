#include "formats/building/key_table.h"

#include <algorithm>
#include <bit>
#include <random>
#include <utility>

#include <xxhash.h>

#include "core/model/hashing.h"

namespace netloupe {
namespace {

std::uint32_t hashOfKey(const ValueKey& key) {
    // A file that knew the hashes could put all its keys in one place.
    static const std::uint64_t seed = std::random_device()();
    const auto* name = std::get_if<std::string_view>(&key);
    return static_cast<std::uint32_t>(name != nullptr ? XXH3_64bits_withSeed(name->data(), name->size(), seed)
                                                      : mixIn(seed, std::get<std::int64_t>(key)));
}

}  // namespace

void KeyTable::reserve(std::size_t count) {
    // A third stays free, so that a search soon ends.
    const std::size_t needed = count + count / 2 + 1;
    if (needed <= buckets_.size()) {
        return;
    }
    entries_.reserve(count);
    for (const Bucket bucket : std::exchange(buckets_, std::vector<Bucket>(std::bit_ceil(needed)))) {
        if (bucket.entry != 0) {
            buckets_[positionOf(entries_[bucket.entry - 1]->key, bucket.hash)] = bucket;
        }
    }
}

void KeyTable::expect(const ValueKey& key) const {
    __builtin_prefetch(&buckets_[wrapped(hashOfKey(key))]);
}

std::size_t KeyTable::positionOf(const ValueKey& key, std::uint32_t hash) const {
    std::size_t at = wrapped(hash);
    while (buckets_[at].entry != 0 && (buckets_[at].hash != hash || entries_[buckets_[at].entry - 1]->key != key)) {
        at = wrapped(at + 1);
    }
    return at;
}

KeyTable::Slot* KeyTable::find(const ValueKey& key) const {
    const Bucket bucket = buckets_[positionOf(key, hashOfKey(key))];
    return bucket.entry != 0 ? &entries_[bucket.entry - 1]->slot : nullptr;
}

std::pair<KeyTable::Slot&, bool> KeyTable::insert(const ValueKey& key, const Slot& slot, Name keeping) {
    reserve(entries_.size() + 1);
    const std::uint32_t hash = hashOfKey(key);
    Bucket& bucket = buckets_[positionOf(key, hash)];
    if (bucket.entry != 0) {
        return {entries_[bucket.entry - 1]->slot, false};
    }
    auto* const entry = std::pmr::polymorphic_allocator<>(&memory_).new_object<Entry>(Entry{key, slot});
    if (auto* name = std::get_if<std::string_view>(&entry->key);
        name != nullptr && !name->empty() && keeping == Name::Copied) {
        auto* const copy = static_cast<char*>(memory_.allocate(name->size(), 1));
        std::ranges::copy(*name, copy);
        *name = {copy, name->size()};
    }
    entries_.push_back(entry);
    bucket = {hash, static_cast<std::uint32_t>(entries_.size())};
    return {entry->slot, true};
}

}  // namespace netloupe
