#pragma once

#include <google/protobuf/repeated_field.h>

#include "formats/protobuf/lazy_protobuf.h"

namespace netloupe {

/// A repeated field of records, of which parseLazily may have left runs in the file.
template <class Parent, class Record>
class RecordList {
public:
    using Parsed = google::protobuf::RepeatedPtrField<Record>;
    using Getter = const Parsed& (Parent::*)() const;

    RecordList(const Parent& parent, Getter getter, int fieldNumber, const SkippedPayloads& skipped)
        : parsed_((parent.*getter)()), getter_(getter), runs_(skipped.runsOf(parent, fieldNumber)) {}

    std::size_t size() const {
        std::size_t count = parsed_.size();
        for (const RecordRun& run : runs_) {
            count += run.count;
        }
        return count;
    }

    /// In file order. A record may not outlive its visit. Throws FormatError for a fault in a run.
    template <class Visit>
    void forEach(Visit visit) const {
        int next = 0;
        const auto visitParsedUpTo = [&](int end) {
            for (; next < end; ++next) {
                visit(parsed_[next]);
            }
        };
        // Clearing keeps the records' memory for the next run.
        Parent holder;
        for (const RecordRun& run : runs_) {
            visitParsedUpTo(run.position);
            holder.Clear();
            parseRun(run, holder);
            for (const Record& record : (holder.*getter_)()) {
                visit(record);
            }
        }
        visitParsedUpTo(parsed_.size());
    }

private:
    const Parsed& parsed_;
    Getter getter_;
    std::span<const RecordRun> runs_;
};

}  // namespace netloupe
