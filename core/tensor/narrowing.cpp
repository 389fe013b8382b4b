#include "core/tensor/narrowing.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include <fp16.h>

#include "core/tensor/computed_data.h"
#include "core/tensor/elements.h"
#include "core/tensor/small_floats.h"

namespace netloupe {

namespace {

float roundedTo(ElementType type, float number) {
    if (type == ElementType::Float16) {
        return halfToFloat(fp16_ieee_from_fp32_value(number));
    }
    if (type != ElementType::BFloat16 || std::isnan(number)) {
        return number;
    }
    const auto bits = std::bit_cast<std::uint32_t>(number);
    const std::uint32_t halfToEven = 0x7FFFU + ((bits >> 16U) & 1U);
    return bfloat16ToFloat(static_cast<std::uint16_t>((bits + halfToEven) >> 16U));
}

}  // namespace

TensorPtr narrowed(const TensorPtr& source, ElementType type) {
    const auto result = std::make_shared<Tensor>(*source);
    result->dtype = ElementType::Float32;
    if (source->state == DataState::Present) {
        result->setData(computedData<float>([source, type](const std::stop_token& stop) {
            return [reader = NumberReader(*source, stop), type](std::uint64_t first, std::span<float> out) mutable {
                std::ranges::transform(reader.read(first, out.size()), out.begin(),
                                       [&](double number) { return roundedTo(type, static_cast<float>(number)); });
            };
        }));
    }
    return result;
}

}  // namespace netloupe
