#pragma once

#include <algorithm>

#include "core/model/tensor.h"

namespace netloupe {

/// Data that a function works out. `open(stop)` is called for each reader, and returns something callable as
/// `fill(first, std::span<Element>)`.
template <class Element, class Open>
TensorData computedData(Open open) {
    class Reader : public TensorReader {
    public:
        Reader(const Open& source, const std::stop_token& stop) : fill_(source(stop)) {}
        void read(std::uint64_t first, std::span<std::byte> out) override {
            fill_(first, std::span(reinterpret_cast<Element*>(out.data()), out.size() / sizeof(Element)));
        }

    private:
        std::invoke_result_t<const Open&, const std::stop_token&> fill_;
    };
    return [open = std::move(open)](const std::stop_token& stop) { return std::make_unique<Reader>(open, stop); };
}

/// For encodings that can only be read from one end: `decode(stop)` returns a vector of all the elements.
template <class Element, class Decode>
TensorData decodedWhole(Decode decode) {
    return computedData<Element>([decode = std::move(decode)](const std::stop_token& stop) {
        return [elements = decode(stop)](std::uint64_t first, std::span<Element> out) {
            std::ranges::copy(std::span(elements).subspan(first, out.size()), out.begin());
        };
    });
}

}  // namespace netloupe
