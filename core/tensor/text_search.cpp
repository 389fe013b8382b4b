#include "core/tensor/text_search.h"

#include <algorithm>

#include "core/text/plain_text.h"

namespace netloupe {

std::optional<std::uint64_t> findText(const Tensor& strings, std::string_view text, std::uint64_t first,
                                      const Progress& progress) {
    constexpr std::uint64_t batchSize = 4096;
    const std::string wanted = lowerCase(text);
    const std::unique_ptr<TensorReader> reader = strings.open(progress.stop);
    const std::uint64_t count = strings.elementCount();
    std::vector<std::string> batch;
    for (std::uint64_t done = 0; done < count; done += batch.size()) {
        progress.throwIfCancelled();
        const std::uint64_t start = (first + done) % count;
        batch.resize(std::min({batchSize, count - start, count - done}));
        reader->readStrings(start, batch);
        for (std::size_t index = 0; index < batch.size(); ++index) {
            if (lowerCase(batch[index]).find(wanted) != std::string::npos) {
                return start + index;
            }
        }
    }
    return std::nullopt;
}

}  // namespace netloupe
