#pragma once

#include "core/model/model.h"
#include "core/model/progress.h"
#include "formats/protobuf/proto_schema.h"

namespace netloupe::caffe {

/// A layer of any age, from either form of file.
struct LayerRecord {
    /// A field that repeats is there each time.
    Attributes fields;
    std::vector<Tensor> blobs;
};

struct NetRecord {
    /// All but the layers.
    Attributes fields;
    std::vector<LayerRecord> layers;
    bool hasOlderLayers = false;
};

const ProtoSchema& schema();

/// These throw FormatError. A truncated binary file gives its first layers, and a warning.
NetRecord readTextNet(const ByteRange& file);
NetRecord readBinaryNet(const ByteRange& file, std::vector<Warning>& warnings, const Progress& progress);

/// Those of that name which are a text or the member of an enum.
std::vector<std::string> textsIn(const Attributes& fields, std::string_view name);
std::string textIn(const Attributes& fields, std::string_view name);
std::vector<std::int64_t> integersIn(const Attributes& fields, std::string_view name);
std::vector<Attributes> recordsIn(const Attributes& fields, std::string_view name);

}  // namespace netloupe::caffe
