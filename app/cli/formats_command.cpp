#include <ostream>

#include <fmt/format.h>

#include "app/cli/command.h"
#include "formats/registry.h"

namespace netloupe::cli {
namespace {

int listFormats(const Invocation& call) {
    for (const Format& format : allFormats()) {
        call.out << fmt::format("{:<15} {:<22} {}\n", format.id, format.name, format.extensions);
    }
    return Done;
}

}  // namespace

Command formatsCommand() {
    return {"formats", "", "List the formats that Netloupe reads", {}, listFormats};
}

}  // namespace netloupe::cli
