#include "formats/onnx/external_data_files.h"

#include <algorithm>
#include <set>

#include "formats/onnx/encoding.h"
#include "formats/onnx/onnx_wire.pb.h"
#include "formats/onnx/records.h"
#include "formats/protobuf/protobuf_wire.h"

namespace netloupe::onnx {
namespace {

class LocationFinder {
public:
    LocationFinder(const ByteRange& file, const Progress& progress) : bytes_(file), progress_(progress) {}

    std::vector<std::string> find() && {
        try {
            walk(*wire::ModelRecord::descriptor(), 0, bytes_.size(), 0);
        } catch (const FormatError&) {
            // A truncated model opens as far as it goes, so what has been found still counts.
        }
        return {locations_.begin(), locations_.end()};
    }

private:
    void walk(const google::protobuf::Descriptor& record, std::uint64_t at, std::uint64_t end, int depth) {
        constexpr int deepest = 300;
        progress_.throwIfCancelled();
        while (at < end && depth < deepest) {
            const WireField field = readWireField(bytes_, at);
            at = field.end;
            if (field.type != WireType::Delimited) {
                continue;
            }
            const google::protobuf::FieldDescriptor* known = record.FindFieldByNumber(field.number);
            if (known == externalData_) {
                noteEntry(field);
            } else if (known != nullptr && known->message_type() != nullptr) {
                walk(*known->message_type(), field.payload, std::min(field.end, end), depth + 1);
            }
        }
    }

    void noteEntry(const WireField& field) {
        constexpr std::uint64_t longestEntry = 1U << 16U;
        wire::KeyValue entry;
        if (field.size() <= longestEntry &&
            entry.ParseFromString(bytes_.text(field.payload, field.size(), "a field")) && entry.key() == "location") {
            locations_.insert(entry.value());
        }
    }

    PagedBytes bytes_;
    const Progress& progress_;
    const google::protobuf::FieldDescriptor* externalData_ =
        wire::TensorRecord::descriptor()->FindFieldByNumber(wire::TensorRecord::kExternalDataFieldNumber);
    std::set<std::string> locations_;
};

}  // namespace

std::vector<std::string> externalDataFilesOf(const Probe& probe, const Progress& progress) {
    const google::protobuf::LogSilencer silence;
    const Encoding encoding = detectEncoding(probe);
    if (encoding.bareTensor) {
        return {};
    }
    if (encoding.syntax == Syntax::Binary) {
        return LocationFinder(probe.file(), progress).find();
    }
    wire::ModelRecord record;
    parseRecord(probe, record, Lists::Whole, progress);
    return LocationFinder(ByteRange::holding(record.SerializePartialAsString()), progress).find();
}

}  // namespace netloupe::onnx
