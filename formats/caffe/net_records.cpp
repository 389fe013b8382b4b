#include "formats/caffe/net_records.h"

#include <algorithm>

#include "formats/protobuf/loose_text.h"
#include "formats/protobuf/proto_record.h"
#include "formats/text/settings.h"
#include "resources/embedded.h"

namespace netloupe::caffe {
namespace {

/// Older files give every blob four axes.
Tensor tensorOfBlob(const ProtoRecord& blob) {
    const bool isDouble = blob.has("double_data");
    const ProtoRecord::Numbers numbers = isDouble ? blob.numbers("double_data", 8) : blob.numbers("data", 4);
    Tensor tensor{.dtype = isDouble ? ElementType::Float64 : ElementType::Float32,
                  .shape = blob.record("shape").integers("dim"),
                  .storedBytes = numbers.storedBytes};
    if (!blob.has("shape")) {
        tensor.shape = {blob.integer("num"), blob.integer("channels"), blob.integer("height"), blob.integer("width")};
    }
    tensor.setData(numbers.data);
    if (elementCountOf(tensor.shape) != numbers.count) {
        tensor.setProblem(DataState::Missing, "its numbers do not fit its shape");
    }
    return tensor;
}

/// As the text form would give them, with the blobs apart.
Attributes fieldsOf(const ProtoRecord& record, std::vector<Tensor>& blobs) {
    Attributes fields;
    const auto readRecords = [&](const ProtoRecord& /*owner*/, const std::string& name, const std::string& /*path*/) {
        if (record.typeNameOf(name).empty() || (record.typeName() == "Net" && name.starts_with("layer"))) {
            return !record.typeNameOf(name).empty();
        }
        for (const ProtoRecord& inner : record.isList(name) ? record.records(name) : std::vector{record.record(name)}) {
            if (name == "blobs") {
                blobs.push_back(tensorOfBlob(inner));
            } else {
                fields.push_back({name, {fieldsOf(inner, blobs)}});
            }
        }
        return true;
    };
    for (Attribute& field : record.attributes(readRecords)) {
        if (const auto* items = field.value.as<AttributeList>()) {
            std::ranges::for_each(*items, [&](const AttributeValue& item) { fields.push_back({field.name, item}); });
        } else if (!field.isDefault) {
            fields.push_back(std::move(field));
        }
    }
    std::ranges::move(record.unknownFields(), std::back_inserter(fields));
    return fields;
}

}  // namespace

const ProtoSchema& schema() {
    static const ProtoSchema instance(embedded::formatFile("caffe/caffe.desc"));
    return instance;
}

NetRecord readTextNet(const ByteRange& file) {
    NetRecord net;
    for (Attribute& field : parseLooseText(textOfFile(file))) {
        if (auto* layer = std::get_if<Attributes>(&field.value.content);
            layer != nullptr && (field.name == "layer" || field.name == "layers")) {
            net.hasOlderLayers = field.name == "layers";
            net.layers.push_back({std::move(*layer)});
        } else {
            net.fields.push_back(std::move(field));
        }
    }
    return net;
}

NetRecord readBinaryNet(const ByteRange& file, std::vector<Warning>& warnings, const Progress& progress) {
    const ProtoFile parsed(schema(), "Net", file, progress);
    std::vector<Tensor> none;
    NetRecord net{.fields = fieldsOf(parsed.root(), none), .hasOlderLayers = parsed.root().has("layers")};
    for (const ProtoRecord& record : parsed.root().records(net.hasOlderLayers ? "layers" : "layer")) {
        LayerRecord& layer = net.layers.emplace_back();
        layer.fields = fieldsOf(record, layer.blobs);
    }
    parsed.checkLength(warnings);
    return net;
}

std::vector<std::string> textsIn(const Attributes& fields, std::string_view name) {
    std::vector<std::string> texts;
    for (const Attribute& field : fields) {
        if (const auto* text = field.value.as<std::string>(); text != nullptr && field.name == name) {
            texts.push_back(*text);
        } else if (const auto* member = field.value.as<EnumName>(); member != nullptr && field.name == name) {
            texts.push_back(member->name);
        }
    }
    return texts;
}

std::string textIn(const Attributes& fields, std::string_view name) {
    const std::vector<std::string> texts = textsIn(fields, name);
    return texts.empty() ? "" : texts.back();
}

std::vector<std::int64_t> integersIn(const Attributes& fields, std::string_view name) {
    std::vector<std::int64_t> integers;
    for (const Attribute& field : fields) {
        if (const auto* one = field.value.as<std::int64_t>(); one != nullptr && field.name == name) {
            integers.push_back(*one);
        } else if (const auto* several = field.value.as<std::vector<std::int64_t>>();
                   several != nullptr && field.name == name) {
            integers.insert(integers.end(), several->begin(), several->end());
        }
    }
    return integers;
}

std::vector<Attributes> recordsIn(const Attributes& fields, std::string_view name) {
    std::vector<Attributes> records;
    for (const Attribute& field : fields) {
        if (field.name == name && field.value.as<Attributes>() != nullptr) {
            records.push_back(*field.value.as<Attributes>());
        }
    }
    return records;
}

}  // namespace netloupe::caffe
