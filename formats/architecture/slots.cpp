#include "formats/architecture/slots.h"

#include <re2/re2.h>

namespace netloupe::architecture {
namespace {

struct NameParts {
    std::string module;
    std::string last;
};

/// Some tensors are named for their module alone.
NameParts partsOf(const Value& value) {
    static const RE2 known(R"((.*)\.(weight|bias|gamma|beta|qweight|weight_packed))");
    NameParts parts{value.name, "weight"};
    if (value.details->isScale) {
        const std::size_t dot = value.name.rfind('.');
        return {value.name.substr(0, dot), "scale"};
    }
    RE2::FullMatch(value.name, known, &parts.module, &parts.last);
    return parts;
}

void addTo(Slot& slot, const NameParts& name, ValueId id) {
    slot.module = slot.module.empty() ? name.module : slot.module;
    if (name.last == "scale") {
        slot.others.push_back(id);
    } else {
        (name.last == "bias" || name.last == "beta" ? slot.biases : slot.weights).push_back(id);
    }
}

void sortTensor(SortedTensors& sorted, const Family& family, const Value& value, ValueId id) {
    static const RE2 inBlock(R"((|.*?\.)(?:layers?|block|blk|h)\.(\d{1,4})\.(.*))");
    static const RE2 prefixes(R"(^((model|transformer|language_model|bert|roberta|vit|encoder|decoder|enc|dec)\.)*)");
    static const RE2 expertNumber(R"(experts\.\d+\.)");
    static const RE2 ofEncoder(R"((^|\.)enc(oder)?\.)");
    static const RE2 ofOtherSense("vision|visual|audio|multi_modal");
    const NameParts name = partsOf(value);
    if (RE2::PartialMatch(name.module, ofOtherSense)) {
        return;
    }
    const bool isOfEncoder = family.hasTwoStacks() && RE2::PartialMatch(name.module, ofEncoder);
    Stack& stack = isOfEncoder ? sorted.encoder : sorted.main;
    std::string prefix;
    std::int64_t block = 0;
    std::string rest = name.module;
    const bool isInBlock = RE2::FullMatch(name.module, inBlock, &prefix, &block, &rest);
    RE2::Replace(&rest, isInBlock ? expertNumber : prefixes, isInBlock ? "experts." : "");
    const std::string_view slot = slotNamed(family, rest, isInBlock, family.hasTwoStacks() && !isOfEncoder);
    if (slot.empty() || (isInBlock && !stack.blocks.empty() && prefix != stack.prefix)) {
        return;
    }
    stack.prefix = isInBlock ? prefix : stack.prefix;
    addTo((isInBlock ? stack.blocks[block] : stack.outside)[slot], name, id);
}

}  // namespace

SortedTensors sortTensors(const Graph& weights, const Family& family) {
    SortedTensors sorted;
    for (std::size_t index = 0; index < weights.values.size(); ++index) {
        if (weights.values[index].tensor) {
            sortTensor(sorted, family, weights.values[index], idAt<ValueId>(index));
        }
    }
    return sorted;
}

}  // namespace netloupe::architecture
