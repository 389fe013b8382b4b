#include "formats/mnn/weights.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/tensor/dequantize.h"
#include "core/tensor/stored_data.h"
#include "formats/mnn/data_types.h"
#include "formats/mnn/packed_channels.h"
#include "formats/mnn/packed_weights.h"

namespace netloupe::mnn {
namespace {

bool isLayer(const FlatTable& table) {
    return table.is("Convolution2D") || table.is("Convolution3D") || table.is("InnerProduct");
}

bool hasStored(const FlatTable& table, const char* field) {
    return table.type().find(field) != nullptr && table.has(field);
}

FlatTable sizesOf(const FlatTable& layer) {
    return layer.is("InnerProduct") ? layer : layer.table("common");
}

Tensor withoutData(std::vector<std::int64_t> shape, std::string problem) {
    Tensor tensor;
    tensor.dtype = ElementType::Float32;
    tensor.shape = std::move(shape);
    tensor.setProblem(DataState::Missing, std::move(problem));
    return tensor;
}

Tensor stripped(std::vector<std::int64_t> shape) {
    return withoutData(std::move(shape),
                       "the file holds no values for its layers; they were removed, as for a benchmark");
}

std::optional<Value> valueOf(std::optional<Tensor> tensor, std::optional<Quantization> quantization = {}) {
    if (!tensor) {
        return std::nullopt;
    }
    Value value = Value::holding(std::make_shared<const Tensor>(std::move(*tensor)));
    if (quantization) {
        value.details.edit().quantization = std::make_shared<const Quantization>(std::move(*quantization));
    }
    return value;
}

}  // namespace

WeightReader::WeightReader(const FlatTable& op, std::string_view type, bool takesWeightsAsInputs, const Source& file,
                           DataProblems& problems, const Place& place)
    : op_(op),
      type_(type),
      mayBeStripped_(!takesWeightsAsInputs &&
                     (type.starts_with("Convolution") || type.starts_with("Deconvolution") ||
                      type.ends_with("ConvInt8") || type == "InnerProduct" || type == "Scale")),
      file_(file),
      problems_(problems),
      place_(place) {}

std::optional<Tensor> WeightReader::externalPart(const FlatTable& owner, std::size_t index, ElementType type,
                                                 ByteRange* bytes) {
    const std::vector<std::int64_t> entries =
        hasStored(owner, "external") ? owner.vector("external").integers() : std::vector<std::int64_t>();
    if (index + 1 >= entries.size() || entries[index + 1] == 0) {
        return std::nullopt;
    }
    std::uint64_t offset = 0;
    for (std::size_t i = 0; i <= index; ++i) {
        offset += std::min<std::uint64_t>(entries[i], UINT64_MAX - offset);
    }
    const auto length = static_cast<std::uint64_t>(entries[index + 1]);
    Tensor tensor;
    tensor.dtype = type;
    tensor.shape = {static_cast<std::int64_t>(length / std::max<std::size_t>(widthOf(type), 1))};
    const std::string location = op_.has("externalPath") ? op_.text("externalPath") : file_.name() + ".weight";
    if (const std::optional<ByteRange> found = problems_.sideBytes(tensor, place_, file_, location, offset, length)) {
        attachPlainData(tensor, *found);
        if (bytes != nullptr) {
            *bytes = *found;
        }
    }
    return tensor;
}

Tensor WeightReader::blob(const FlatTable& table) {
    ByteRange bytes = ByteRange::holding({});
    const std::optional<Tensor> external = externalPart(table, 0, ElementType::UInt8, &bytes);
    Tensor tensor = external.value_or(Tensor());
    tensor.dtype = dataTypeOf(table.integer("dataType"));
    tensor.shape = table.vector("dims").integers();
    if (external && external->state != DataState::Present) {
        return tensor;
    }
    if (tensor.dtype == ElementType::String && table.vector("strings").size() == tensor.elementCount() &&
        checkDecodable(tensor)) {
        tensor.setData(stringData(table.vector("strings").texts()));
        return tensor;
    }
    for (const char* field : {"float32s", "int32s", "int64s", "int8s", "uint8s"}) {
        if (const FlatVector stored = table.vector(field); bytes.empty() && !stored.empty()) {
            bytes = stored.bytes();
            // Converters narrow booleans and 64-bit numbers to 32 bits, at times without changing the stated type.
            if (stored.size() == tensor.elementCount() && bitsOf(table.field(field).scalar) > 8) {
                tensor.dtype = table.field(field).scalar;
            }
        }
    }
    // Operators read the blobs among their parameters as they are, whatever layout those state.
    const bool isPacked = table.memberName("dataFormat") == "NC4HW4" && op_.memberName("main") == "Blob";
    if (!isPacked || !attachPackedChannels(tensor, bytes)) {
        attachPlainData(tensor, bytes);
    }
    return tensor;
}

std::optional<Tensor> WeightReader::plain(const FlatTable& owner, const FlatField& field) {
    if (const FlatVector stored = owner.vector(field); !stored.empty()) {
        return stored.tensor();
    }
    const auto earlierWeights =
        std::count_if(owner.type().fields.data(), &field, [](const FlatField& other) { return other.isWeight; });
    return externalPart(owner, earlierWeights, field.scalar);
}

std::optional<Tensor> WeightReader::packed(const FlatTable& owner) {
    const FlatTable table = owner.table("quanParameter");
    const bool halfScales = table.memberName("scaleStorage") == "FP16";
    const ElementType scaleType = halfScales ? ElementType::Float16 : ElementType::Float32;
    PackedWeight weight;
    weight.type = table.integer("type");
    weight.buffer = table.vector("buffer").bytes();
    weight.scales = table.vector(halfScales ? "alphaFp16" : "alpha").tensor();
    weight.scales.dtype = scaleType;
    weight.sparseIndex = table.vector("index").bytes();
    weight.sparseSize = table.integer("weightSize");
    weight.hasWideShape = table.flag("shapeInt32");
    weight.channels = sizesOf(owner).integer("outputCount");

    std::string location;
    for (const auto& [index, bytes] : {std::pair(0, &weight.buffer), {1, nullptr}, {3, &weight.sparseIndex}}) {
        if (const std::optional<Tensor> part =
                externalPart(owner, index, index == 1 ? scaleType : ElementType::UInt8, bytes)) {
            if (part->state != DataState::Present) {
                return withoutData({}, part->problem);
            }
            location = part->location;
            weight.scales = index == 1 ? *part : weight.scales;
        }
    }
    if (weight.buffer.empty() && weight.sparseIndex.empty()) {
        return std::nullopt;
    }
    // A ConvInt8 that has been packed again leaves its scales where they were.
    if (weight.scales.elementCount() == 1 && hasStored(owner, "symmetricQuan") &&
        owner.table("symmetricQuan").vector("scale").size() > 1) {
        weight.scales = owner.table("symmetricQuan").vector("scale").tensor();
    }
    const std::int64_t lowestCode = table.integer("aMin");
    const bool legacy = weight.type == 4 && lowestCode == 0 && std::abs(table.real("quantScale")) < 1e-6;
    weight.isAsymmetric = legacy || table.flag("readType");
    weight.lowestCode = static_cast<float>(lowestCode == 0 ? -128 : std::min<std::int64_t>(lowestCode, 0));
    weight.factor = legacy || table.flag("has_scaleInt") ? 1 : static_cast<float>(table.real("quantScale"));
    try {
        Tensor tensor = unpack(weight);
        tensor.location = location;
        return tensor;
    } catch (const FormatError& error) {
        Tensor tensor = withoutData({}, error.what());
        tensor.state = DataState::Unsupported;
        return tensor;
    }
}

/// The file stores no shape. Its inputCount is often 0 or wrong, so that is used only when there are no elements to
/// count.
void WeightReader::shapeKernel(Tensor& tensor, const FlatTable& owner) const {
    const FlatTable sizes = sizesOf(owner);
    const std::int64_t outputs = sizes.integer("outputCount");
    const bool depthwise = type_.find("Depthwise") != std::string_view::npos;
    const bool transposed = type_.starts_with("Deconvolution") || type_ == "ConvTranspose3D";
    const bool isDense = owner.is("InnerProduct");
    const std::int64_t storedGroups = isDense ? 1 : sizes.integer("group");
    const std::int64_t groups = std::max<std::int64_t>(depthwise ? outputs : storedGroups, 1);
    std::vector<std::int64_t> shape{transposed ? outputs / groups : outputs, 1};
    if (owner.is("Convolution2D")) {
        shape.insert(shape.end(), {sizes.integer("kernelY"), sizes.integer("kernelX")});
    } else if (owner.is("Convolution3D")) {
        std::ranges::copy(sizes.vector("kernels").integers(), std::back_inserter(shape));
    }
    const std::uint64_t known = elementCountOf(shape).value_or(0);
    if (known == 0 || (!tensor.shape.empty() && tensor.elementCount() % known != 0)) {
        tensor.shape = tensor.shape.empty() ? std::vector<std::int64_t>{-1} : tensor.shape;
        return;
    }
    if (!tensor.shape.empty()) {
        shape[1] = static_cast<std::int64_t>(tensor.elementCount() / known);
    } else {
        std::int64_t inputs = groups;
        if (!depthwise) {
            inputs = isDense ? owner.integer("weightSize") / outputs : sizes.integer("inputCount");
        }
        const std::int64_t inputsOfKernel = transposed ? inputs : inputs / groups;
        shape[1] = inputs < groups ? -1 : inputsOfKernel;
    }
    if (transposed) {
        std::swap(shape[0], shape[1]);
    }
    tensor.shape = std::move(shape);
}

std::optional<Value> WeightReader::kernel(const FlatTable& owner, const FlatField& field) {
    std::optional<Tensor> tensor = hasStored(owner, "quanParameter") ? packed(owner) : std::nullopt;
    std::optional<Quantization> quantization;
    if (!tensor && hasStored(owner, "symmetricQuan") && !owner.table("symmetricQuan").vector("weight").empty()) {
        const FlatTable table = owner.table("symmetricQuan");
        tensor = table.vector("weight").tensor();
        if (!table.vector("scale").empty()) {
            quantization =
                Quantization{.scales = std::make_shared<const Tensor>(table.vector("scale").tensor()), .axis = 0};
        }
    }
    tensor = tensor ? tensor : plain(owner, field);
    if (!tensor && mayBeStripped_) {
        tensor = stripped({});
    }
    if (tensor) {
        shapeKernel(*tensor, owner);
    }
    return valueOf(std::move(tensor), std::move(quantization));
}

std::optional<Tensor> WeightReader::bias(const FlatTable& owner, const FlatField& field) {
    if (hasStored(owner, "symmetricQuan") && !owner.table("symmetricQuan").vector("bias").empty()) {
        return owner.table("symmetricQuan").vector("bias").tensor();
    }
    const bool afterScales = hasStored(owner, "quanParameter") && owner.vector(field).empty();
    std::optional<Tensor> tensor = afterScales ? externalPart(owner, 2, ElementType::Float32) : plain(owner, field);
    const bool isBare = !owner.has("weight") && !hasStored(owner, "quanParameter") &&
                        !hasStored(owner, "symmetricQuan") && !hasStored(owner, "external");
    return !tensor && mayBeStripped_ && isBare ? stripped({sizesOf(owner).integer("outputCount")}) : tensor;
}

std::optional<Value> WeightReader::weight(const FlatTable& owner, const FlatField& field) {
    if (field.kind == FlatKind::Table) {
        return owner.has(field) ? valueOf(blob(owner.table(field))) : std::nullopt;
    }
    if (isLayer(owner)) {
        return field.name == "weight" ? kernel(owner, field) : valueOf(bias(owner, field));
    }
    std::optional<Tensor> tensor = plain(owner, field);
    if (!tensor && mayBeStripped_ && field.name == "scaleData") {
        tensor = stripped({owner.integer("channels")});
    }
    if (owner.is("TfQuantizedConv2D")) {
        if (const FlatTable table =
                owner.table(field.name == "weight" ? "filterQuantizedParam" : "biasQuantizedParam")) {
            return valueOf(std::move(tensor), linearQuantization({static_cast<float>(table.real("scale"))},
                                                                 {static_cast<float>(table.integer("zeroPoint"))}));
        }
    }
    return valueOf(std::move(tensor));
}

}  // namespace netloupe::mnn
