#include "formats/mnn/header_reader.h"

#include "formats/flat/stored_fields.h"
#include "formats/mnn/schema.h"

namespace netloupe::mnn {

namespace {

void addTextProperty(Model& model, const char* name, std::string_view text) {
    if (!text.empty()) {
        model.properties.push_back({name, {std::string(text)}});
    }
}

/// The slot of `extraInfo` held GPU code before 1.2.5, in two layouts that only reading tells apart.
Attributes gpuLibraryIn(const FlatTable& slot) {
    try {
        return attributesOf(slot.as(schema().type("GpuLibraryBefore120")));
    } catch (const FormatError&) {
        return attributesOf(slot.as(schema().type("GpuLibraryBefore125")));
    }
}

void readExtraInfo(Model& model, const FlatTable& extra, bool hasUuid) {
    const std::string version = extra.text("version");
    // Files have had a UUID since 1.2.2, unless a program saved them, and then they state their version.
    if (!hasUuid && !releaseIn(version)) {
        if (Attributes library = gpuLibraryIn(extra); !library.empty()) {
            model.properties.push_back({"gpulibrary", {std::move(library)}});
        }
        return;
    }
    model.formatVersion = version;
    addTextProperty(model, "authorisation code", extra.text("name"));
    const ByteRange nested = extra.vector("buffer").bytes();
    if (nested.empty()) {
        return;
    }
    if (version.empty()) {
        model.properties.push_back({"gpulibrary", {Attributes{{"buffer", {OpaqueBytes(nested)}}}}});
        return;
    }
    FlatBuffer buffer(nested);
    const FlatTable holder = buffer.root(schema().type("Extra"));
    model.metadata = namedAttributes(holder);
    if (Attributes rest = storedFieldsOf(holder, {"attr"}); !rest.empty()) {
        model.properties.push_back({"extraInfo", {std::move(rest)}});
    }
}

}  // namespace

void readHeader(FileState& state, const FlatTable& net) {
    Model& model = state.model;
    try {
        readExtraInfo(model, net.table("extraInfo"), net.has("mnn_uuid"));
    } catch (const FormatError& error) {
        model.warnings.push_back({"damaged-metadata", std::string("the metadata cannot be read: ") + error.what(), {}});
    }
    state.version = FileVersion(model.formatVersion, net.has("mnn_uuid"));
    state.isStatic = net.memberName("usage") == "INFERENCE_STATIC";
    addTextProperty(model, "converted from", net.memberName("sourceType"));
    addTextProperty(model, "bizCode", net.text("bizCode"));
    addTextProperty(model, "usage", net.memberName("usage"));
    addTextProperty(model, "preferred backend", state.version.forwardTypeOf(net));
    addTextProperty(model, "uuid", net.text("mnn_uuid"));
    if (net.flag("tensorNumber")) {
        model.properties.push_back({"tensorNumber", {net.integer("tensorNumber")}});
    }
}

}  // namespace netloupe::mnn
