#include "core/model/limits.h"

#include "core/model/errors.h"
#include "core/text/display_text.h"

namespace netloupe {
namespace {

void checkCount(std::size_t count, std::size_t limit, std::string_view noun) {
    if (count > limit) {
        throw Error("a graph has more than " + counted(limit, noun) + ", which is the limit");
    }
}

}  // namespace

void checkNodeCount(std::size_t count) {
    checkCount(count, mostNodes, "node");
}

void checkValueCount(std::size_t count) {
    checkCount(count, mostValues, "value");
}

}  // namespace netloupe
