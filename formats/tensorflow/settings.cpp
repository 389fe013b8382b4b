#include "formats/tensorflow/settings.h"

#include <algorithm>

#include "core/text/plain_text.h"
#include "formats/tensorflow/tensors.h"

namespace netloupe::tensorflow {
namespace {

AttributeValue textOrBytes(const std::string& bytes) {
    return looksLikeText(bytes) ? AttributeValue{bytes} : AttributeValue{OpaqueBytes(ByteRange::holding(bytes))};
}

AttributeValue typeSetting(std::int64_t number) {
    return {TypeName{std::string(dtypeNumbered(number).name())}};
}

AttributeValue shapeSetting(const ProtoRecord& axes) {
    const std::optional<Shape> shape = shapeIn(axes);
    return shape ? AttributeValue{sizesIn(*shape)} : AttributeValue{};
}

AttributeValue tensorSetting(const ProtoRecord& tensor) {
    return {std::make_shared<const Tensor>(readTensor(tensor))};
}

AttributeValue calleeSetting(const ProtoRecord& callee, const Functions& functions) {
    const auto found = functions.find(callee.text("name"));
    return found != functions.end() ? AttributeValue{found->second} : AttributeValue{callee.text("name")};
}

AttributeValue listSetting(const ProtoRecord& list, const Functions& functions) {
    if (list.has("i") || list.has("f")) {
        return list.has("i") ? AttributeValue{list.integers("i")} : AttributeValue{list.floats("f")};
    }
    AttributeList items;
    const auto add = [&](const auto& all, auto convert) {
        std::ranges::transform(all, std::back_inserter(items), convert);
    };
    add(list.texts("s"), textOrBytes);
    add(list.integers("b"), [](std::int64_t truth) { return AttributeValue{truth != 0}; });
    add(list.integers("type"), typeSetting);
    add(list.records("shape"), shapeSetting);
    add(list.records("tensor"), tensorSetting);
    add(list.records("func"), [&](const ProtoRecord& callee) { return calleeSetting(callee, functions); });
    return {std::move(items)};
}

AttributeValue readSetting(const ProtoRecord& setting, const Functions& functions) {
    constexpr std::uint64_t longestText = 1U << 20U;
    const std::string kind = setting.chosen("value");
    if (kind == "s") {
        return setting.bytes(kind).size() > longestText ? AttributeValue{OpaqueBytes(setting.bytes(kind))}
                                                        : textOrBytes(setting.text(kind));
    }
    if (kind == "i" || kind == "b") {
        return kind == "i" ? AttributeValue{setting.integer(kind)} : AttributeValue{setting.integer(kind) != 0};
    }
    if (kind == "f") {
        return {static_cast<float>(setting.real(kind))};
    }
    if (kind == "type") {
        return typeSetting(setting.integer(kind));
    }
    if (kind == "shape" || kind == "tensor") {
        return kind == "shape" ? shapeSetting(setting.record(kind)) : tensorSetting(setting.record(kind));
    }
    if (kind == "list" || kind == "func") {
        return kind == "list" ? listSetting(setting.record(kind), functions)
                              : calleeSetting(setting.record(kind), functions);
    }
    return kind == "placeholder" ? AttributeValue{AttributeReference{setting.text(kind)}} : AttributeValue{};
}

}  // namespace

Attributes readSettings(const ProtoRecord& record, const Functions& functions) {
    Attributes settings;
    for (const ProtoRecord& entry : record.records("attr")) {
        if (std::string name = entry.text("key"); name != "_output_shapes") {
            settings.push_back({std::move(name), readSetting(entry.record("value"), functions)});
        }
    }
    std::ranges::stable_sort(settings, {}, &Attribute::name);
    return settings;
}

std::vector<std::optional<Shape>> storedShapesOf(const ProtoRecord& record) {
    std::vector<std::optional<Shape>> shapes;
    if (const std::optional<ProtoRecord> stored = record.valueAt("attr", "_output_shapes")) {
        std::ranges::transform(stored->record("list").records("shape"), std::back_inserter(shapes), shapeIn);
    }
    return shapes;
}

}  // namespace netloupe::tensorflow
