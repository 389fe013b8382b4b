#include <fmt/format.h>

#include "core/text/display_text.h"
#include "formats/flat/flat_buffer.h"
#include "formats/format.h"
#include "formats/megengine/dump_reader.h"
#include "formats/megengine/python_objects.h"
#include "formats/megengine/traced_module.h"
#include "formats/pickle/checkpoint.h"
#include "formats/pickle/unpickler.h"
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
    if (const ByteRange info = packed.table("info").vector("data").bytes();
        !info.empty() && header.text("info_decryption_method") == "NONE") {
        model.properties.push_back({"pack information", {info.readAll()}});
    }
}

void readPickle(Model& model, const ByteRange& file, const Progress& progress) {
    const pickle::Pickle pickle = pickle::unpickle(file, progress);
    if (pickle.root->shortClassName() == "TracedModule") {
        model.formatVersion = "traced module";
        readTracedModule(model, *pickle.root, file.size(), progress);
        return;
    }
    // A state dictionary holds only NumPy arrays, and nothing says which framework saved it.
    model.formatName = pickle.mentionsModule("megengine.") ? "" : "Python pickle";
    model.formatVersion = "checkpoint";
    pickle::readCheckpoint(model, *pickle.root, tensorValueOf, progress);
    if (model.graphs[0].values.empty()) {
        const std::string_view kind = pickle.root->className();
        throw Error("this Python pickle holds no tensor that Netloupe can read" +
                    (kind.empty() ? "" : "; it is a " + shortened(kind, 100)));
    }
}

Match match(const Probe& probe) {
    const std::string_view head = probe.head(12);
    if (isDump(head) || isRetiredDump(head) || head.starts_with(testWrapperMark) || head == packMark) {
        return Match::Signature;
    }
    if (!pickle::looksLikePickle(probe.file())) {
        return Match::None;
    }
    return probe.head().find("megengine.") != std::string_view::npos ? Match::Structure : Match::Plausible;
}

Model read(const Probe& probe, const Progress& progress) {
    const ByteRange& file = probe.file();
    Model model;
    const std::string_view head = probe.head(12);
    if (head == packMark) {
        readPack(model, file, progress);
    } else if (!isDump(head) && pickle::looksLikePickle(file)) {
        readPickle(model, file, progress);
    } else {
        readDumps(model, file, progress);
    }
    return model;
}

std::string referenceFor(const OperatorInfo& /*info*/) {
    return "https://github.com/MegEngine/MegEngine/blob/master/dnn/scripts/opr_param_defs.py";
}

}  // namespace

FormatReader reader() {
    return {.match = match, .read = read, .referenceFor = referenceFor};
}

}  // namespace netloupe::megengine
