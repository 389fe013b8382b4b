#include <algorithm>
#include <set>

#include "core/text/plain_text.h"
#include "formats/flat/flat_buffer.h"
#include "formats/format.h"
#include "formats/mnn/model_reader.h"
#include "formats/mnn/schema.h"

namespace netloupe::mnn {
namespace {

/// There is no signature, so the first operators must make sense.
Match match(const Probe& probe) {
    constexpr std::size_t operatorsTried = 16;
    FlatBuffer buffer(probe.file());
    const FlatTable net = buffer.root(schema().root());
    try {
        const FlatVector operators = net.vector("oplists");
        const FlatVector names = net.vector("tensorName");
        std::size_t outputs = 0;
        for (std::size_t i = 0; i < std::min(operators.size(), operatorsTried); ++i) {
            const FlatTable op = operators.table(i);
            op.text("name");
            op.table("main");
            for (const std::int64_t number : op.vector("outputIndexes").integers()) {
                names.text(number);
                ++outputs;
            }
        }
        return outputs > 0 ? Match::Structure : Match::None;
    } catch (const FormatError&) {
        // Operators lie at the end, so this is how a truncated file looks. Reading it will say so.
        return net.has("oplists") && net.has("tensorName") && lowerCase(probe.file().source()->name()).ends_with(".mnn")
                   ? Match::Plausible
                   : Match::None;
    }
}

Model read(const Probe& probe, const Progress& progress) {
    return readModel(probe.file(), progress);
}

std::vector<std::string> weightFilesOf(const Probe& probe, const Progress& progress) {
    FlatBuffer buffer(probe.file());
    std::set<std::string> files{probe.file().source()->name() + ".weight"};
    for (const FlatTable& op : buffer.root(schema().root()).vector("oplists").tables()) {
        progress.throwIfCancelled();
        if (op.has("externalPath")) {
            files.insert(op.text("externalPath"));
        }
    }
    return {files.begin(), files.end()};
}

constexpr std::array weightFileEndings{WeightFileEnding{".weight", ""}};

std::string referenceFor(const OperatorInfo& /*info*/) {
    return "https://github.com/alibaba/MNN/tree/master/schema/default";
}

}  // namespace

FormatReader reader() {
    return {.match = match,
            .read = read,
            .weightFilesOf = weightFilesOf,
            .weightFileEndings = weightFileEndings,
            .referenceFor = referenceFor};
}

}  // namespace netloupe::mnn
