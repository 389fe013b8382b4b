#include "formats/openvino/tensors.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/tensor/stored_data.h"
#include "core/text/plain_text.h"
#include "formats/arrays/palettes.h"

namespace netloupe::openvino {
namespace {

/// The quantiles of a normal distribution that the 16 codes stand for.
TensorPtr normalFloatLevels() {
    return vectorOf(ElementType::Float32,
                    std::vector<float>{-1.0F, -0.6961928F, -0.52507305F, -0.39491749F, -0.28444138F, -0.18477343F,
                                       -0.091050036F, 0.0F, 0.0795803F, 0.1609302F, 0.2461123F, 0.33791524F,
                                       0.44070983F, 0.562617F, 0.72295684F, 1.0F});
}

void attachBytes(Tensor& tensor, const std::string& typeName, const ByteRange& bytes) {
    if (typeName == "u1" || typeName == "bin" || typeName == "u2") {
        attachCodes(tensor, bytes, typeName == "u2" ? 2 : 1,
                    typeName == "u2" ? BitOrder::LowFirst : BitOrder::HighFirst);
    } else if (typeName == "nf4") {
        attachCodes(tensor, bytes, 4, BitOrder::LowFirst);
        tensor = lookedUp(std::make_shared<const Tensor>(tensor), normalFloatLevels());
        tensor.encoding = "NF4";
        tensor.storedBytes = bytes.size();
    } else {
        attachPlainData(tensor, bytes);
    }
}

}  // namespace

DataType dtypeCalled(std::string_view name) {
    static const std::map<std::string, std::string> irregular{{"boolean", "bool"},        {"bf16", "bfloat16"},
                                                              {"f8e4m3", "float8e4m3fn"}, {"dynamic", ""},
                                                              {"undefined", ""},          {"unspecified", ""}};
    std::string word = lowerCase(name.substr(0, 40));
    if (irregular.contains(word)) {
        return dataTypeNamed(irregular.at(word));
    }
    for (const auto& [own, ours] :
         {std::pair<std::string_view, const char*>{"fp", "float"}, {"f", "float"}, {"i", "int"}, {"u", "uint"}}) {
        if (word.starts_with(own)) {
            return dataTypeNamed(ours + word.substr(own.size()));
        }
    }
    return dataTypeNamed(word);
}

TensorPtr Constants::tensorAt(const pugi::xml_node& place, std::string_view typeName, std::vector<std::int64_t> shape) {
    const std::uint64_t offset = place.attribute("offset").as_ullong();
    // An empty constant is written as one byte.
    const std::uint64_t size = elementCountOf(shape) == 0 ? 0 : place.attribute("size").as_ullong();
    TensorPtr& known = known_[fmt::format("{} {} {} {}", offset, size, typeName, fmt::join(shape, ","))];
    if (known) {
        return known;
    }
    Tensor tensor{.dtype = dtypeCalled(typeName), .shape = std::move(shape), .storedBytes = size};
    if (file_ && file_->contains(offset, size)) {
        attachBytes(tensor, lowerCase(typeName), file_->slice(offset, size));
        tensor.location = file_->source()->name();
    } else {
        tensor.setProblem(DataState::Missing,
                          file_ ? "the file of weights ends before it" : "the file of weights is missing");
    }
    known = std::make_shared<const Tensor>(std::move(tensor));
    return known;
}

}  // namespace netloupe::openvino
