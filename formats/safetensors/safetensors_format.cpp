#include <algorithm>

#include "formats/architecture/language_model.h"
#include "formats/format.h"
#include "formats/safetensors/file_reader.h"
#include "formats/weights/shard_index.h"

namespace netloupe::safetensors {
namespace {

Match match(const Probe& probe) {
    const std::string_view head = probe.head(10);
    const bool hasHeader = head.size() == 10 && head.substr(4, 5) == std::string_view("\0\0\0\0{", 5) &&
                           std::string_view("\"} \r\n\t").find(head[9]) != std::string_view::npos;
    return hasHeader || shardExtensionIn(probe) == ".safetensors" ? Match::Signature : Match::None;
}

Model read(const Probe& probe, const Progress& progress) {
    const bool isIndex = !shardExtensionIn(probe).empty();
    Model model = isIndex ? readShards(probe.file(), readShard, progress) : readShard(probe.file(), progress);
    architecture::explainCheckpoint(model, *probe.file().source());
    return model;
}

}  // namespace

FormatReader reader() {
    return {.match = match, .read = read, .partsOf = shardsListedIn};
}

}  // namespace netloupe::safetensors
