#include "formats/tflite/metadata.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/text/display_text.h"
#include "core/text/plain_text.h"
#include "formats/containers/zip.h"
#include "formats/flat/flat_attributes.h"
#include "formats/tflite/schema.h"

namespace netloupe::tflite {
namespace {

AttributeValue textOrBytes(const ByteRange& bytes) {
    constexpr std::size_t longestText = 1U << 12U;
    std::string text = bytes.size() <= longestText ? bytes.head(longestText) : "";
    text.erase(text.find_last_not_of('\0') + 1);
    return !text.empty() && looksLikeText(text) ? AttributeValue{text} : AttributeValue{OpaqueBytes(bytes)};
}

Attributes descriptionIn(const ByteRange& bytes) {
    FlatBuffer buffer(bytes);
    return attributesOf(buffer.root(schema().type("ModelMetadata")),
                        [](const FlatVisit& visit) { return visit.field.isDeprecated; });
}

}  // namespace

void readMetadata(Model& model, const FlatTable& root, const TensorTable& tensors) {
    bool hasDescribed = false;
    for (const FlatTable& entry : root.vector("metadata").tables()) {
        const std::string name = entry.text("name");
        entry.spend(1U << 12U);
        try {
            const ByteRange bytes = tensors.bufferAt(entry.integer("buffer"));
            model.metadata.push_back({name, textOrBytes(bytes)});
            if (name == "TFLITE_METADATA" && !hasDescribed) {
                hasDescribed = true;
                std::ranges::move(descriptionIn(bytes), std::back_inserter(model.properties));
            }
        } catch (const FormatError& error) {
            model.warnings.push_back(
                {"damaged-metadata",
                 fmt::format("the metadata '{}' cannot be read: {}", shortened(name, 80), error.what()),
                 {}});
        }
    }
}

void readAppendedFiles(Model& model, const ByteRange& file, const Progress& progress) {
    constexpr std::uint64_t endRecord = 22;
    if (file.size() < endRecord || file.from(file.size() - endRecord).head(4) != "PK\5\6") {
        return;
    }
    try {
        const ContainerPtr archive = openZip(file, progress);
        Attributes files;
        for (const std::string& name : archive->names()) {
            files.push_back({name, textOrBytes(archive->open(name))});
        }
        model.properties.push_back({"attached files", {std::move(files)}});
    } catch (const Error& error) {
        model.warnings.push_back(
            {"damaged-metadata", fmt::format("the attached files cannot be read: {}", error.what()), {}});
    }
}

}  // namespace netloupe::tflite
