#pragma once

#include <array>

#include <google/protobuf/repeated_field.h>

#include "core/model/parallel.h"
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
        // The next run is parsed while this one is visited. Clearing keeps the records' memory for a later one.
        std::array<Parent, 2> holders;
        const auto startParsing = [&](std::size_t run) {
            return startBeside([this, run, &holder = holders[run % 2]] {
                holder.Clear();
                parseRun(runs_[run], holder);
            });
        };
        std::future<void> parsing = runs_.empty() ? std::future<void>() : startParsing(0);
        for (std::size_t run = 0; run < runs_.size(); ++run) {
            visitParsedUpTo(runs_[run].position);
            parsing.get();
            if (run + 1 < runs_.size()) {
                parsing = startParsing(run + 1);
            }
            for (const Record& record : (holders[run % 2].*getter_)()) {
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
