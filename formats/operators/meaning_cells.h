#pragma once

#include <memory>
#include <string_view>

#include "core/model/meaning_record.h"

namespace netloupe {

/// The cells of a table's row that say what its operator means.
struct MeaningCells {
    std::string_view kind;
    std::string_view roles;
    std::string_view weight;
    std::string_view layout;
    std::string_view traits;

    bool operator==(const MeaningCells&) const = default;
};

/// An empty cell repeats what `earlier` has, which may be null. Throws TableError.
std::shared_ptr<const MeaningRecord> parseMeaning(const MeaningCells& cells,
                                                  const std::shared_ptr<const MeaningRecord>& earlier);

}  // namespace netloupe
