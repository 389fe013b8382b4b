#include "app/html/record_store.h"

#include <QByteArray>

namespace netloupe::html {

std::string RecordStore::textOf(const Json& record) {
    return record.dump(-1, ' ', false, Json::error_handler_t::replace);
}

void RecordStore::add(const Json& record) {
    constexpr std::size_t chunkBytes = 1 << 19;
    pending_ += pending_.empty() ? '[' : ',';
    pending_ += textOf(record);
    ++count_;
    if (pending_.size() >= chunkBytes) {
        flush();
    }
}

void RecordStore::flush() {
    constexpr int bestLevel = 9;
    // Qt puts the length before zlib's stream.
    constexpr qsizetype lengthBytes = 4;
    pending_ += ']';
    const QByteArray packed = qCompress(QByteArray::fromStdString(pending_), bestLevel).mid(lengthBytes);
    chunks_.push_back({{"first", firstPending_}, {"data", packed.toBase64().toStdString()}});
    pending_.clear();
    firstPending_ = count_;
}

Json RecordStore::finish() {
    if (!pending_.empty()) {
        flush();
    }
    return std::move(chunks_);
}

}  // namespace netloupe::html
