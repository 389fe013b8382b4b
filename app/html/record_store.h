#pragma once

#include <string>

#include "app/reports/json_text.h"

namespace netloupe::html {

/// A numbered list of JSON records, compressed in chunks so that the script unpacks only those that it needs. The
/// chunks are Base64, so no text of a model can be taken for markup.
class RecordStore {
public:
    void add(const Json& record);
    static std::string textOf(const Json& record);
    /// The list of chunks, each with the number of its `first` record and its `data`.
    Json finish();

private:
    void flush();

    Json chunks_ = Json::array();
    std::string pending_;
    std::size_t count_ = 0;
    std::size_t firstPending_ = 0;
};

}  // namespace netloupe::html
