#include "formats/megengine/dump_files.h"

#include <algorithm>
#include <iterator>

#include <fmt/format.h>

#include "core/text/display_text.h"
#include "formats/flat/flat_attributes.h"
#include "formats/flat/flat_buffer.h"
#include "formats/megengine/dump_reader.h"
#include "resources/embedded.h"

namespace netloupe::megengine {
namespace {

constexpr std::string_view testWrapperMark = "mgbtest0";
constexpr std::string_view packMark = "packed_model";

bool isRetiredDump(std::string_view head) {
    return head.starts_with("mgb0001") || head.starts_with("mgb0000a");
}

/// Dumps follow one another without a count, each straight after the last.
void readDumps(Model& model, ByteRange bytes, const Progress& progress) {
    const bool wrapped = bytes.head(8) == testWrapperMark;
    const std::uint32_t testCases = wrapped ? PagedBytes(bytes).scalar<std::uint32_t>(8, "the count of test cases") : 0;
    bytes = bytes.from(wrapped ? 12 : 0);
    if (isRetiredDump(bytes.head(8))) {
        throw Error(
            fmt::format("this MegEngine model has the closed format {}, for which no reader is public; dump it again "
                        "with MegEngine 1.0 or later",
                        bytes.head(7)));
    }
    bytes = bytes.from(readDump(model, bytes, progress));
    while (!bytes.empty()) {
        const std::size_t graphs = model.graphs.size();
        const std::size_t warnings = model.warnings.size();
        try {
            bytes = bytes.from(readDump(model, bytes, progress));
            model.graphs.back().name =
                graphs <= testCases ? fmt::format("test case {}", graphs) : fmt::format("graph {}", graphs + 1);
        } catch (const FormatError& error) {
            model.graphs.resize(graphs);
            model.warnings.resize(warnings);
            model.warnings.push_back({"unread-bytes",
                                      fmt::format("the last {}, from byte offset {}, cannot be read: {}",
                                                  counted(bytes.size(), "byte"), bytes.offset(), error.what()),
                                      {}});
            break;
        }
    }
    model.formatVersion += wrapped ? " with " + counted(testCases, "test case") : "";
}

void readPack(Model& model, const ByteRange& file, const Progress& progress) {
    static const FlatSchema schema(embedded::formatFile("megengine/megengine_pack.bfbs"));
    FlatBuffer buffer(file.from(packMark.size()));
    const FlatTable packed = buffer.root(schema.root()).vector("models").table(0);
    const FlatTable header = packed.table("header");
    if (const std::string method = header.text("model_decryption_method"); !method.empty() && method != "NONE") {
        throw Error("this MegEngine Lite pack is encrypted, by the method " + shortened(method, 60));
    }
    readDumps(model, packed.table("data").vector("data").bytes(), progress);
    model.formatVersion += " in a Lite pack";
    model.graphs[0].name = header.text("name");
    std::ranges::move(attributesOf(header, [](const FlatVisit& visit) { return visit.field.name == "name"; }),
                      std::back_inserter(model.properties));
    const FlatTable info = packed.table("info");
    if (const ByteRange text = info.vector("data").bytes(); !text.empty()) {
        const bool isPlain = header.text("info_decryption_method") == "NONE";
        model.properties.push_back(
            {"pack information", isPlain ? AttributeValue{text.readAll()} : AttributeValue{OpaqueBytes(text)}});
    }
    for (const char* field : {"algo_policy", "binary_cache"}) {
        if (!info.vector(field).empty()) {
            model.properties.push_back({field, {OpaqueBytes(info.vector(field).bytes())}});
        }
    }
}

}  // namespace

bool isDumpFile(std::string_view head) {
    return isDump(head) || isRetiredDump(head) || head.starts_with(testWrapperMark) || head == packMark;
}

Model readDumpFile(const Probe& probe, const Progress& progress) {
    Model model;
    if (probe.head().starts_with(packMark)) {
        readPack(model, probe.file(), progress);
    } else {
        readDumps(model, probe.file(), progress);
    }
    return model;
}

}  // namespace netloupe::megengine
