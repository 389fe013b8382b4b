#include "formats/tflite/flex_options.h"

#include <flatbuffers/flexbuffers.h>

namespace netloupe::tflite {
namespace {

AttributeValue flexValue(const flexbuffers::Reference& stored, const FlatTable& owner, int depth);

template <class Vector>
AttributeValue flexList(const Vector& items, const FlatTable& owner, int depth) {
    AttributeList list;
    for (std::size_t i = 0; i < items.size(); ++i) {
        list.push_back(flexValue(items[i], owner, depth + 1));
    }
    return {std::move(list)};
}

Attributes flexMap(const flexbuffers::Map& map, const FlatTable& owner, int depth) {
    Attributes entries;
    for (std::size_t i = 0; i < std::min(map.size(), map.Keys().size()); ++i) {
        entries.push_back({map.Keys()[i].AsKey(), flexValue(map.Values()[i], owner, depth + 1)});
        owner.spend(entries.back().name.size());
    }
    return entries;
}

AttributeValue flexValue(const flexbuffers::Reference& stored, const FlatTable& owner, int depth) {
    owner.spend(sizeof(Attribute));
    if (depth > 16) {
        return {EnumName{"…"}};
    }
    if (stored.IsString() || stored.IsKey()) {
        std::string text = stored.IsKey() ? stored.AsKey() : stored.AsString().str();
        owner.spend(text.size());
        return {std::move(text)};
    }
    if (stored.IsFloat()) {
        const double number = stored.AsDouble();
        return static_cast<float>(number) == number ? AttributeValue{static_cast<float>(number)}
                                                    : AttributeValue{number};
    }
    if (stored.IsMap()) {
        return {flexMap(stored.AsMap(), owner, depth)};
    }
    if (stored.IsVector()) {
        return flexList(stored.AsVector(), owner, depth);
    }
    if (stored.IsTypedVector()) {
        return flexList(stored.AsTypedVector(), owner, depth);
    }
    if (stored.IsFixedTypedVector()) {
        return flexList(stored.AsFixedTypedVector(), owner, depth);
    }
    if (stored.IsBool()) {
        return {stored.AsBool()};
    }
    if (stored.IsInt()) {
        return {stored.AsInt64()};
    }
    if (stored.IsUInt()) {
        return {stored.AsUInt64()};
    }
    if (stored.IsBlob()) {
        const flexbuffers::Blob blob = stored.AsBlob();
        owner.spend(blob.size());
        return {OpaqueBytes(ByteRange::holding({reinterpret_cast<const char*>(blob.data()), blob.size()}))};
    }
    return {};
}

}  // namespace

std::optional<Attributes> flexOptionsIn(const ByteRange& bytes, const FlatTable& owner) {
    // Larger ones are programs for an accelerator.
    constexpr std::uint64_t mostBytes = 1U << 20U;
    if (bytes.size() > mostBytes) {
        return std::nullopt;
    }
    owner.spend(bytes.size());
    std::vector<std::uint8_t> buffer(bytes.size());
    bytes.read(0, std::as_writable_bytes(std::span(buffer)));
    if (!flexbuffers::VerifyBuffer(buffer.data(), buffer.size()) || !flexbuffers::GetRoot(buffer).IsMap()) {
        return std::nullopt;
    }
    return flexMap(flexbuffers::GetRoot(buffer).AsMap(), owner, 0);
}

}  // namespace netloupe::tflite
