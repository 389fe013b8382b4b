#include "formats/weights/web_weights.h"

#include <nlohmann/json.hpp>

#include "core/model/errors.h"
#include "core/tensor/dequantize.h"
#include "core/tensor/stored_data.h"
#include "core/text/plain_text.h"
#include "formats/binary/paged_bytes.h"

namespace netloupe {
namespace {

/// Each string follows its length in four bytes. Returns how many bytes they take.
std::uint64_t attachWebStrings(Tensor& tensor, const ByteRange& bytes) {
    PagedBytes paged(bytes);
    std::vector<std::string> strings;
    std::uint64_t at = 0;
    while (strings.size() < tensor.elementCount()) {
        const auto length = paged.scalar<std::uint32_t>(at, "a string's length");
        strings.push_back(paged.text(at + sizeof(length), length, "a string"));
        at += sizeof(length) + length;
    }
    tensor.storedBytes = at;
    tensor.setData(stringData(std::move(strings)));
    return at;
}

/// `rest` starts with its bytes, and is moved past them.
Value readWebWeight(const JsonValue& entry, ByteRange& rest, std::string& problem) {
    const JsonValue& coding = memberOf(entry, "quantization");
    const auto dtype = (coding.is_object() ? coding : entry).at("dtype").get<std::string>();
    Tensor tensor{.dtype = dataTypeNamed(dtype), .shape = integersIn(entry.at("shape"))};
    try {
        if (!problem.empty()) {
            throw Error(problem);
        }
        if (tensor.dtype == ElementType::String) {
            rest = rest.from(attachWebStrings(tensor, rest));
        } else if (checkDecodable(tensor)) {
            attachPlainData(tensor, rest.slice(0, packedSize(tensor.dtype.element, tensor.elementCount()), "a weight"));
            rest = rest.from(tensor.storedBytes);
        } else {
            problem = "it follows a tensor of unknown size";
        }
    } catch (const Error& error) {
        problem = error.what();
        tensor.setProblem(DataState::Missing, problem);
    }
    Value value = Value::holding(std::make_shared<const Tensor>(std::move(tensor)));
    value.name = entry.at("name").get<std::string>();
    if (coding.contains("scale")) {
        Quantization quantization = linearQuantization({coding.at("scale").get<float>()}, {0});
        quantization.offsets = vectorOf(ElementType::Float32, std::vector{coding.at("min").get<float>()});
        value.details.edit().quantization = std::make_shared<const Quantization>(std::move(quantization));
    }
    return value;
}

}  // namespace

std::vector<Value> readWebWeights(const JsonValue& manifest, const ModelFolder& folder) {
    std::vector<Value> weights;
    for (const JsonValue& group : manifest) {
        std::vector<ByteRange> shards;
        std::string problem;
        try {
            for (const JsonValue& path : group.at("paths")) {
                shards.push_back(folder.open(path.get<std::string>()));
            }
        } catch (const Error& error) {
            problem = error.what();
        }
        ByteRange rest = joinedRanges(std::move(shards));
        for (const JsonValue& entry : group.at("weights")) {
            weights.push_back(readWebWeight(entry, rest, problem));
        }
    }
    return weights;
}

std::vector<std::string> webWeightFilesOf(const Probe& probe, const Progress& /*progress*/) {
    std::vector<std::string> files;
    if (withoutLeadingSpace(probe.head()).starts_with('{')) {
        readJson(probe.file(), [&](const JsonValue& model) {
            for (const JsonValue& group : memberOf(model, "weightsManifest")) {
                std::ranges::copy(group.at("paths").get<std::vector<std::string>>(), std::back_inserter(files));
            }
        });
    }
    return files;
}

}  // namespace netloupe
