#include "formats/megengine/dump_metadata.h"

#include <array>

#include "core/text/plain_text.h"
#include "formats/flat/flat_attributes.h"
#include "formats/pickle/object_attributes.h"
#include "formats/pickle/unpickler.h"

namespace netloupe::megengine {

namespace {

/// Python stores a pickle here, and C++ any text.
AttributeValue userInfoIn(const std::string& stored) {
    if (looksLikeText(stored) && !stored.starts_with('\x80')) {
        return {stored};
    }
    const ByteRange bytes = ByteRange::holding(stored);
    try {
        return pickle::attributeValueOf(*pickle::unpickle(bytes).root);
    } catch (const Error&) {
        return {OpaqueBytes(bytes)};
    }
}

/// The low half has a bit for each option, and the high half numbers a layout.
AttributeList optimisationsIn(std::uint64_t options) {
    constexpr std::array flags{
        "f16_io_f32_comp", "f16_io_comp", "fuse_conv_bias_nonlinearity", "fuse_conv_bias_with_z", "weight_preprocess",
        "fuse_preprocess", "fuse_grain"};
    constexpr std::array layouts{"NCHW4", "NHWCD4", "NCHW88", "NCHW44", "NCHW44_DOT", "NCHW32", "CHWN4", "NCHW64"};
    AttributeList names;
    for (std::size_t bit = 0; bit < flags.size(); ++bit) {
        if ((options >> bit & 1U) != 0) {
            names.push_back({EnumName{flags[bit]}});
        }
    }
    if (const std::uint64_t layout = options >> 32U; layout >= 1 && layout <= layouts.size()) {
        names.push_back({EnumName{layouts[layout - 1]}});
    }
    return names;
}

}  // namespace

Attributes metadataOfDump(const FlatTable& root) {
    const FlatTable stored = root.table("metadata");
    Attributes metadata = attributesOf(stored, [&](const FlatVisit& visit) {
        if (visit.field.name == "user_info" && stored.has(visit.field)) {
            visit.attributes.push_back({"user_info", userInfoIn(stored.text(visit.field))});
            return true;
        }
        return false;
    });
    if (stored.flag("optimize_options")) {
        metadata.push_back({"optimizations", {optimisationsIn(stored.integer("optimize_options"))}});
    }
    for (const char* field : {"model_version", "nr_shared_tensor", "hash"}) {
        if (root.type().find(field) != nullptr && root.flag(field)) {
            metadata.push_back({field, {static_cast<std::uint64_t>(root.integer(field))}});
        }
    }
    return metadata;
}

}  // namespace netloupe::megengine
