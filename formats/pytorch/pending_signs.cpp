#include "formats/pytorch/pending_signs.h"

#include <cstring>

#include "core/tensor/computed_data.h"

namespace netloupe::pytorch {

namespace {

void flipSignOfFloat(std::span<std::byte> number) {
    number.back() ^= std::byte{0x80};
}

void negateInteger(std::span<std::byte> number) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, number.data(), number.size());
    bits = 0 - bits;
    std::memcpy(number.data(), &bits, number.size());
}

void applySigns(ElementKind kind, PendingSigns signs, std::span<std::byte> element) {
    if (kind == ElementKind::Complex) {
        if (signs.isNegated) {
            flipSignOfFloat(element.first(element.size() / 2));
        }
        if (signs.isNegated != signs.isConjugated) {
            flipSignOfFloat(element);
        }
    } else if (kind == ElementKind::Float) {
        flipSignOfFloat(element);
    } else {
        negateInteger(element);
    }
}

}  // namespace

TensorPtr withSignsApplied(const TensorPtr& stored, PendingSigns signs) {
    const ElementType type = stored->dtype.element;
    const bool changes = signs.isNegated || (signs.isConjugated && kindOf(type) == ElementKind::Complex);
    if (!changes || stored->state != DataState::Present) {
        return stored;
    }
    const auto tensor = std::make_shared<Tensor>(*stored);
    if (bitsOf(type) < 16 && type != ElementType::Int8 && type != ElementType::UInt8) {
        // PyTorch cannot negate these either.
        tensor->setProblem(DataState::Unsupported,
                           "it is stored with a pending negation, which its type does not allow");
        return tensor;
    }
    tensor->setData(computedData<std::byte>([stored, type, signs](const std::stop_token& stop) {
        return [reader = stored->open(stop), type, signs](std::uint64_t first, std::span<std::byte> out) {
            reader->read(first, out);
            for (std::size_t at = 0; at < out.size(); at += widthOf(type)) {
                applySigns(kindOf(type), signs, out.subspan(at, widthOf(type)));
            }
        };
    }));
    return tensor;
}

}  // namespace netloupe::pytorch
