#include "formats/tensorflow/results.h"

#include <algorithm>

#include "core/model/errors.h"
#include "core/text/display_text.h"
#include "core/text/plain_text.h"

namespace netloupe::tensorflow {
namespace {

constexpr std::size_t mostResults = 20'000;

std::size_t statedResultCount(const Node& node) {
    for (const char* name : {"Tout", "output_types", "dtypes", "T"}) {
        if (const auto* types = findAttributeAs<AttributeList>(node.attributes, name)) {
            return types->size();
        }
    }
    const std::int64_t parts =
        integerAttribute(node.attributes, "num_split", integerAttribute(node.attributes, "num", 1));
    return std::clamp<std::int64_t>(parts, 0, mostResults);
}

}  // namespace

InputName::InputName(std::string_view text) : isControl(text.starts_with('^')) {
    text.remove_prefix(isControl ? 1 : 0);
    const std::vector<std::string_view> parts = split(text, ':');
    const std::optional<std::size_t> number = parts.size() > 1 ? parseNumber<std::size_t>(parts.back()) : std::nullopt;
    node = parts.empty() ? "" : parts[0];
    port = parts.size() > (number ? 2 : 1) ? parts[1] : "";
    index = number.value_or(0);
}

void ResultList::noteUse(const InputName& input) {
    if (input.index >= mostResults || ports_.size() > mostAxes) {
        throw FormatError("a node has more than " + counted(mostResults, "result") + ", or too many kinds of them");
    }
    if (input.port.empty()) {
        leastCount_ = std::max(leastCount_, input.index + 1);
        return;
    }
    auto port = std::ranges::find(ports_, input.port, &Port::name);
    port = port != ports_.end() ? port : ports_.insert(port, {input.port});
    port->count = std::max(port->count, static_cast<std::uint32_t>(input.index + 1));
}

std::vector<Port> ResultList::finish(const Node& node) {
    static const std::vector<PortInfo> oneResult{{"output"}};
    const bool isListed = node.op->info != nullptr && !node.op->info->outputs.empty();
    const std::vector<PortInfo>& declared = isListed ? node.op->info->outputs : oneResult;
    std::vector<Port> used = std::exchange(ports_, {});
    // The table names the results only of operators that have several kinds.
    if (declared.size() == 1 && !used.empty()) {
        ports_.push_back(used[0]);
    } else {
        std::ranges::transform(declared, std::back_inserter(ports_),
                               [](const PortInfo& port) { return Port{std::string(port.name)}; });
    }
    ports_[0].count =
        std::max(ports_[0].count, static_cast<std::uint32_t>(declared[0].variadic ? statedResultCount(node) : 1));
    std::size_t needed = std::ranges::count(declared, false, &PortInfo::optional);
    for (const Port& port : used) {
        auto known = std::ranges::find(ports_, port.name, &Port::name);
        known = known != ports_.end() ? known : ports_.insert(known, port);
        needed = std::max<std::size_t>(needed, known - ports_.begin() + 1);
    }
    if (ports_.size() == 1) {
        ports_[0].count = std::max(ports_[0].count, static_cast<std::uint32_t>(leastCount_));
    }
    std::uint32_t start = 0;
    std::vector<Port> kept;
    for (Port& port : ports_) {
        port.start = std::exchange(start, start + port.count);
        if (kept.size() < needed || port.start < leastCount_) {
            kept.push_back(port);
        }
    }
    if (start < leastCount_) {
        kept.push_back({"other", start, static_cast<std::uint32_t>(leastCount_ - start)});
    }
    return kept;
}

std::size_t ResultList::positionOf(const InputName& input) const {
    const auto port = std::ranges::find(ports_, input.port, &Port::name);
    return (port != ports_.end() ? port->start : 0) + input.index;
}

}  // namespace netloupe::tensorflow
