#include <re2/re2.h>

#include "core/text/display_text.h"
#include "core/text/plain_text.h"
#include "formats/building/data_problems.h"
#include "formats/format.h"
#include "formats/mlir/module_reader.h"
#include "formats/mlir/operation_parser.h"

namespace netloupe::mlir {
namespace {

bool isBytecode(const Probe& probe) {
    return probe.head(4) == "ML\xefR";
}

Match match(const Probe& probe) {
    if (isBytecode(probe)) {
        return Match::Signature;
    }
    // After comments and aliases: a module, a function, or an operation with its dialect.
    static const RE2 start(
        R"re(^(\s+|//[^\n]*\n|[#!][\w.$]+ *=[^\n]*\n(\s+[^\n]*\n|[\]}>)][^\n]*\n)*)*((builtin\.)?module\s*(@|\{|attributes)|(\w+\.)?func (\w+ )?@|"\w+\.[\w.]+"\s*\(|%[\w:]+ = "?\w+\.\w|\w+\.[\w.]+ ((\w+ )*@|\{)|#loc\d* = loc\())re",
        RE2::Latin1);
    const std::string_view head = withoutByteOrderMark(probe.head());
    return looksLikeText(head.substr(0, 256)) && RE2::PartialMatch(std::string(head), start) ? Match::Structure
                                                                                             : Match::None;
}

Model read(const Probe& probe, const Progress& progress) {
    constexpr std::uint64_t mostBytes = std::uint64_t{4} << 30U;
    if (isBytecode(probe)) {
        throw Error(
            "this is MLIR bytecode, and only MLIR text is read; print it with mlir-opt, or for StableHLO with "
            "stablehlo-translate --deserialize");
    }
    if (probe.file().size() > mostBytes) {
        throw Error("the text is larger than " + byteSize(mostBytes) + ", which is the limit");
    }
    const std::string text = probe.file().readAll();
    Definitions definitions{.text = text, .file = probe.file()};
    Model model = readModule(OperationParser(definitions, progress).file(), definitions, progress);
    model.formatVersion = "text";
    checkAllTensors(model);
    return model;
}

}  // namespace

FormatReader reader() {
    return {.match = match, .read = read};
}

}  // namespace netloupe::mlir
