// Usage: check_meanings FILE...
// Says, by format, how many nodes have a kind, and where a file's own shapes contradict the operator tables.

#include <map>
#include <span>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "formats/loader.h"
#include "tests/support/meaning_checks.h"

namespace {

struct Totals {
    std::size_t files = 0;
    std::size_t nodes = 0;
    std::size_t nodesWithKind = 0;
    std::size_t weightsChecked = 0;
    std::map<std::string, int> withoutKind;
    std::map<std::string, int> withoutAxes;

    void add(const netloupe::test::MeaningReport& report) {
        ++files;
        nodes += report.nodes;
        nodesWithKind += report.nodes - report.withoutKind.size();
        weightsChecked += report.weightsChecked;
        for (const std::string& type : report.withoutKind) {
            ++withoutKind[type];
        }
        for (const std::string& type : report.withoutAxes) {
            ++withoutAxes[type];
        }
    }
};

}  // namespace

int main(int argc, char** argv) {
    std::map<std::string, Totals> byFormat;
    std::size_t contradictions = 0;
    for (const char* path : std::span(argv, argc).subspan(1)) {
        const netloupe::LoadResult model = netloupe::loadModel(path);
        if (!model) {
            fmt::print(stderr, "{}\n", model.error().message());
            continue;
        }
        const netloupe::test::MeaningReport report = netloupe::test::checkMeanings(**model);
        if (report.nodes > 0) {
            byFormat[(*model)->format].add(report);
        }
        for (const std::string& line : report.contradictions) {
            fmt::print("{}: {}\n", path, line);
            ++contradictions;
        }
    }
    for (const auto& [format, totals] : byFormat) {
        fmt::print("{}: {} files, {} of {} nodes have a kind, {} weights checked\n", format, totals.files,
                   totals.nodesWithKind, totals.nodes, totals.weightsChecked);
        fmt::print("  without a kind: {}\n  without an order of axes: {}\n", totals.withoutKind, totals.withoutAxes);
    }
    return contradictions > 0 ? 1 : 0;
}
