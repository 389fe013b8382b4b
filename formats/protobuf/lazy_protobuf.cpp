#include "formats/protobuf/lazy_protobuf.h"

#include <algorithm>
#include <climits>

#include <fmt/format.h>
#include <google/protobuf/descriptor.h>
#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/message.h>

#include "core/text/display_text.h"
#include "formats/protobuf/protobuf_wire.h"

namespace netloupe {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

/// Fields up to this size go to the generated parser as they are; larger ones are opened or stepped over.
constexpr std::uint64_t smallField = 2048;
/// Small fields are handed over in runs of about this size, between which a load can be cancelled.
constexpr std::uint64_t runSize = 1U << 17U;
/// A parsed record takes ten times the bytes of a stored one, but what is left in the file may be parsed more than
/// once.
constexpr int recordsAlwaysParsed = 512;
constexpr std::uint64_t shortestRunLeft = 1U << 14U;
/// In one field. Those that are left in the file do not count.
constexpr int mostParsedRecords = 2'000'000;
/// A subgraph takes three levels.
constexpr int maxDepth = 300;

class LazyParser {
public:
    LazyParser(const ByteRange& file, const LazyFields& lazy, const Progress& progress)
        : bytes_(file), lazy_(lazy), progress_(progress) {}

    SkippedPayloads parseFile(Message& message) && {
        parse(message, 0, bytes_.size(), 0);
        return std::move(skipped_);
    }

    void merge(Message& message, std::uint64_t at, std::uint64_t end, int depth) {
        progress_.throwIfCancelled();
        if (at == end) {
            return;
        }
        if (end - at > INT_MAX) {
            bytes_.fail(at, "a field is larger than protobuf's limit of 2 GiB");
        }
        const std::string run = bytes_.text(at, end - at, "a field");
        google::protobuf::io::CodedInputStream input(reinterpret_cast<const std::uint8_t*>(run.data()),
                                                     static_cast<int>(run.size()));
        input.SetRecursionLimit(maxDepth - depth);
        if (!message.MergePartialFromCodedStream(&input) || !input.ConsumedEntireMessage()) {
            throwFaultIn(*message.GetDescriptor(), at, end, depth);
            bytes_.fail(at, "a field that follows is malformed");
        }
    }

private:
    /// Small fields that have been stepped over, and not yet parsed.
    struct PendingRun {
        std::uint64_t start = 0;
        /// The first long list that has records in it, how many those are, and their size.
        const FieldDescriptor* list = nullptr;
        std::size_t count = 0;
        std::uint64_t listBytes = 0;
        /// All other fields, which a writer may put between the records.
        std::vector<RecordRun::Stretch> others;
    };

    void addTo(PendingRun& run, const WireField& field, const FieldDescriptor* known) const {
        if (run.list == nullptr && std::ranges::count(lazy_.longLists, known) > 0) {
            run.list = known;
        }
        if (known != nullptr && known == run.list) {
            ++run.count;
            run.listBytes += field.end - field.start;
        } else if (!run.others.empty() && run.others.back().end == field.start - run.start) {
            run.others.back().end = field.end - run.start;
        } else {
            run.others.push_back({field.start - run.start, field.end - run.start});
        }
    }

    void parseOrLeave(Message& message, const PendingRun& run, std::uint64_t end, int depth) {
        const int parsed = run.list != nullptr ? message.GetReflection()->FieldSize(message, run.list) : 0;
        // Noting what lies between tiny records would take more memory than the file has bytes.
        const bool isScattered = run.others.size() * sizeof(RecordRun::Stretch) > run.listBytes;
        if (parsed < recordsAlwaysParsed || run.listBytes < shortestRunLeft || isScattered) {
            merge(message, run.start, end, depth);
        } else {
            for (const RecordRun::Stretch& other : run.others) {
                merge(message, run.start + other.start, run.start + other.end, depth);
            }
            const ByteRange bytes = bytes_.range().slice(run.start, end - run.start);
            skipped_.runs[{&message, run.list->number()}].push_back({bytes, run.others, run.count, parsed, depth});
        }
        if (end > run.start) {
            progress_.report(static_cast<double>(end) / static_cast<double>(bytes_.size()));
        }
    }

    void parse(Message& message, std::uint64_t at, std::uint64_t end, int depth) {
        checkDepth(at, depth);
        const Descriptor& descriptor = *message.GetDescriptor();
        const std::uint64_t begin = at;
        PendingRun run{at};
        const auto flushRun = [&] { parseOrLeave(message, std::exchange(run, {at}), at, depth); };
        while (at < end) {
            const std::optional<WireField> field = nextField(descriptor, at, end, depth);
            if (!field) {
                break;
            }
            const FieldDescriptor* known = fitsDelimited(descriptor, *field);
            const bool isMessage = known != nullptr && known->message_type() != nullptr;
            if (field->end > end) {
                flushRun();
                skipped_.missingBytes = field->end - end;
                if (isMessage && !known->is_repeated()) {
                    parse(child(message, *known), field->payload, end, depth + 1);
                }
                return;
            }
            const bool large = field->size() > smallField;
            if (large &&
                (known == nullptr ? !lazy_.keepsUnknownFields : isMessage || isSolePayload(*known, begin, end))) {
                flushRun();
                if (isMessage) {
                    parse(child(message, *known), field->payload, field->end, depth + 1);
                } else if (known != nullptr) {
                    skipped_.ranges[{&message, field->number}] = bytes_.range().slice(field->payload, field->size());
                }
                run.start = field->end;
            } else {
                addTo(run, *field, known);
            }
            at = field->end;
            if (at - run.start > runSize) {
                flushRun();
                checkCounts(message, at);
            }
        }
        flushRun();
    }

    /// Nothing where a truncated file ends. Only a top-level field is returned incomplete.
    std::optional<WireField> nextField(const Descriptor& descriptor, std::uint64_t at, std::uint64_t end, int depth) {
        const bool cutShort = skipped_.missingBytes && depth == 1;
        constexpr std::uint64_t longestHeader = 15;
        try {
            const WireField field = readWireField(bytes_, at);
            if (field.end <= end || depth == 0) {
                return field;
            }
            if (!cutShort) {
                failOverrun(descriptor, field, end);
            }
        } catch (const FormatError&) {
            if (!cutShort || end - at > longestHeader) {
                throw;
            }
        }
        return std::nullopt;
    }

    static const FieldDescriptor* fitsDelimited(const Descriptor& descriptor, const WireField& field) {
        const bool fits = field.type == WireType::Delimited && fitsSchema(descriptor, field);
        return fits ? descriptor.FindFieldByNumber(field.number) : nullptr;
    }

    /// Protobuf lets a field come in several parts. Those are rare, so they are copied instead of tracked.
    bool isSolePayload(const FieldDescriptor& known, std::uint64_t at, std::uint64_t end) {
        if (std::ranges::find(lazy_.payloads, &known) == lazy_.payloads.end()) {
            return false;
        }
        int parts = 0;
        while (at < end && parts < 2) {
            const WireField field = readWireField(bytes_, at);
            parts += field.number == known.number() ? 1 : 0;
            at = field.end;
        }
        return parts == 1;
    }

    static Message& child(Message& parent, const FieldDescriptor& field) {
        const google::protobuf::Reflection& reflection = *parent.GetReflection();
        return field.is_repeated() ? *reflection.AddMessage(&parent, &field)
                                   : *reflection.MutableMessage(&parent, &field);
    }

    /// The generated parser says only that it failed, so walk the same bytes to find where.
    void throwFaultIn(const Descriptor& descriptor, std::uint64_t at, std::uint64_t end, int depth) {
        checkDepth(at, depth);
        while (at < end) {
            const WireField field = readWireField(bytes_, at);
            if (field.end > end) {
                failOverrun(descriptor, field, end);
            }
            const FieldDescriptor* known = fitsDelimited(descriptor, field);
            if (known != nullptr && known->message_type() != nullptr) {
                throwFaultIn(*known->message_type(), field.payload, field.end, depth + 1);
            }
            at = field.end;
        }
    }

    /// An empty record takes two bytes of the file, and hundreds of memory.
    void checkCounts(const Message& message, std::uint64_t at) const {
        std::vector<const FieldDescriptor*> fields;
        message.GetReflection()->ListFields(message, &fields);
        for (const FieldDescriptor* field : fields) {
            if (field->is_repeated() && field->message_type() != nullptr &&
                message.GetReflection()->FieldSize(message, field) > mostParsedRecords) {
                bytes_.fail(at, fmt::format("the field '{}' has more than {}, which is the limit", field->name(),
                                            counted(mostParsedRecords, "record")));
            }
        }
    }

    void checkDepth(std::uint64_t at, int depth) const {
        if (depth > maxDepth) {
            bytes_.fail(at, fmt::format("records are nested more than {} deep", maxDepth));
        }
    }

    [[noreturn]] void failOverrun(const Descriptor& descriptor, const WireField& field, std::uint64_t end) const {
        const FieldDescriptor* known = descriptor.FindFieldByNumber(field.number);
        bytes_.fail(field.start, fmt::format("the field '{}' needs {} bytes, but only {} remain in its record",
                                             known != nullptr ? known->name() : std::to_string(field.number),
                                             field.size(), end - std::min(field.payload, end)));
    }

    PagedBytes bytes_;
    const LazyFields& lazy_;
    const Progress& progress_;
    SkippedPayloads skipped_;
};

}  // namespace

const ByteRange* SkippedPayloads::find(const Message& message, int fieldNumber) const {
    const auto found = ranges.find({&message, fieldNumber});
    return found == ranges.end() ? nullptr : &found->second;
}

std::span<const RecordRun> SkippedPayloads::runsOf(const Message& message, int fieldNumber) const {
    const auto found = runs.find({&message, fieldNumber});
    return found == runs.end() ? std::span<const RecordRun>() : found->second;
}

SkippedPayloads parseLazily(const ByteRange& file, Message& message, const LazyFields& lazy, const Progress& progress) {
    return LazyParser(file, lazy, progress).parseFile(message);
}

void parseRun(const RecordRun& run, Message& message) {
    const LazyFields none;
    const Progress unwatched;
    LazyParser parser(run.bytes, none, unwatched);
    std::uint64_t next = 0;
    for (const RecordRun::Stretch& other : run.others) {
        parser.merge(message, next, other.start, run.depth);
        next = other.end;
    }
    parser.merge(message, next, run.bytes.size(), run.depth);
}

}  // namespace netloupe
