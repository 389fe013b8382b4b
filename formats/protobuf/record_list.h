#pragma once

#include <algorithm>
#include <array>
#include <functional>

#include <google/protobuf/repeated_field.h>

#include "core/model/stages.h"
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

    /// The same, but `prepare` sees each record first. It is called in file order too, though maybe while earlier
    /// records are visited. Either may be called on another thread.
    template <class Prepare, class Visit>
    void forEach(Prepare prepare, Visit visit) const {
        if (!runs_.empty()) {
            forEachUpToLastRun(prepare, visit);
        }
        forEachParsedBefore(runs_.size(), [&](const Record& record) {
            prepare(record);
            visit(record);
        });
    }

private:
    template <class Prepare, class Visit>
    void forEachUpToLastRun(Prepare& prepare, Visit& visit) const {
        // Clearing keeps the records' memory for the thread's next run.
        std::array<Parent, 2> holders;
        const auto parse = [&](std::size_t thread, std::size_t run) {
            holders[thread].Clear();
            parseRun(runs_[run], holders[thread]);
        };
        const auto stageOf = [&](auto& work) -> Stage {
            return [&](std::size_t thread, std::size_t run) {
                forEachParsedBefore(run, work);
                std::ranges::for_each((holders[thread].*getter_)(), std::ref(work));
            };
        };
        const std::array<Stage, 3> stages{parse, stageOf(prepare), stageOf(visit)};
        runInStages(runs_.size(), holders.size(), stages);
    }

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
