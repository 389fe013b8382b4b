#pragma once

#include <cstdint>
#include <string_view>

namespace netloupe::test {

/// Takes decisions from the front of a fuzzer's input. Once that is used up, each is the first option.
class Choices {
public:
    explicit Choices(std::string_view bytes) : bytes_(bytes) {}

    std::size_t below(std::size_t limit) {
        std::size_t number = 0;
        for (std::size_t reach = 1, shift = 0; reach < limit && !bytes_.empty(); reach <<= 8U, shift += 8) {
            number |= static_cast<std::size_t>(static_cast<unsigned char>(bytes_[0])) << shift;
            bytes_.remove_prefix(1);
        }
        return number % limit;
    }

    template <class Options>
    auto among(const Options& options) {
        return options[below(options.size())];
    }

    std::string_view rest() const { return bytes_; }

private:
    std::string_view bytes_;
};

}  // namespace netloupe::test
