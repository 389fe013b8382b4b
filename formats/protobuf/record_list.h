#pragma once

#include <algorithm>
#include <array>
#include <functional>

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
        forEach([](const Record&) {}, visit);
    }

    /// The same, but `prepare` sees each record first. It is called in file order too, though maybe on another thread
    /// while earlier records are visited.
    template <class Prepare, class Visit>
    void forEach(Prepare prepare, Visit visit) const {
        // The next run is parsed while this one is visited. Clearing keeps the records' memory for a later one.
        std::array<Parent, 2> holders;
        const auto startParsing = [&](std::size_t run) {
            return startBeside([this, run, &prepare, &holder = holders[run % 2]] {
                holder.Clear();
                parseRun(runs_[run], holder);
                forEachParsedBefore(run, prepare);
                std::ranges::for_each((holder.*getter_)(), std::ref(prepare));
            });
        };
        std::future<void> parsing = runs_.empty() ? std::future<void>() : startParsing(0);
        for (std::size_t run = 0; run < runs_.size(); ++run) {
            parsing.get();
            if (run + 1 < runs_.size()) {
                parsing = startParsing(run + 1);
            }
            forEachParsedBefore(run, visit);
            std::ranges::for_each((holders[run % 2].*getter_)(), std::ref(visit));
        }
        forEachParsedBefore(runs_.size(), [&](const Record& record) {
            prepare(record);
            visit(record);
        });
    }

private:
    /// Those between that run, or else the end, and the run before.
    template <class Visit>
    void forEachParsedBefore(std::size_t run, Visit&& visit) const {
        const int end = run < runs_.size() ? runs_[run].position : parsed_.size();
        for (int next = run > 0 ? runs_[run - 1].position : 0; next < end; ++next) {
            visit(parsed_[next]);
        }
    }

    const Parsed& parsed_;
    Getter getter_;
    std::span<const RecordRun> runs_;
};

}  // namespace netloupe
