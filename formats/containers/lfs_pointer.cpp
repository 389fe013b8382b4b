#include "formats/containers/lfs_pointer.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include "core/text/display_text.h"

namespace netloupe {

std::optional<std::string> describeLfsPointer(const ByteRange& file) {
    constexpr std::size_t longestPointer = 1024;
    static const RE2 pointer(R"((?s)^(?:\xef\xbb\xbf)?version https://git-lfs\.github\.com/spec/.*\nsize (\d+))",
                             RE2::Latin1);
    std::uint64_t size = 0;
    if (file.size() > longestPointer || !RE2::PartialMatch(file.readAll(), pointer, &size)) {
        return std::nullopt;
    }
    return fmt::format("a Git LFS pointer that stands for a file of {} ({}); fetch the file with `git lfs pull`",
                       byteSize(size), counted(size, "byte"));
}

}  // namespace netloupe
