#include "core/analysis/damage.h"

#include <algorithm>
#include <array>
#include <set>
#include <string_view>
#include <utility>

#include <fmt/format.h>

#include "core/text/display_text.h"

namespace netloupe {

namespace {

bool tellsOfLoss(const Warning& warning) {
    constexpr auto codes = std::to_array<std::string_view>(
        {"truncated", "unread-bytes", "missing-data-file", "short-data-file", "damaged-data-file",
         "data-file-outside-folder", "damaged-parameters", "retired-format"});
    return std::ranges::count(codes, warning.code) > 0;
}

bool mayComeOfWriting(const Warning& warning) {
    constexpr auto codes = std::to_array<std::string_view>(
        {"truncated", "unread-bytes", "missing-data-file", "short-data-file", "damaged-data-file", "damaged-parameters",
         "damaged-metadata", "missing-data", "undefined-value"});
    return std::ranges::count(codes, warning.code) > 0;
}

/// A file that is cut between two records still parses, without the declarations that follow its graph.
std::optional<std::string> lostDeclaration(const Model& earlier, const Model& later) {
    std::set<std::string_view> domains;
    for (const OperatorSet& set : earlier.operatorSets) {
        domains.insert(set.domain);
    }
    if (!domains.empty() && later.operatorSets.empty() && later.format == earlier.format) {
        return "the file ends before its operator sets";
    }
    for (const OperatorSet& set : later.operatorSets) {
        domains.erase(set.domain);
    }

    std::set<std::pair<std::string_view, std::string_view>> functions;
    for (const Graph& graph : earlier.graphs) {
        for (const Node& node : graph.nodes) {
            if (node.details->calls) {
                functions.emplace(node.op->domain, node.op->type);
            }
        }
    }
    for (const Graph& graph : later.graphs) {
        for (const Node& node : graph.nodes) {
            if (graph.kind != GraphKind::Function && !node.op->domain.empty() && domains.contains(node.op->domain)) {
                return fmt::format("the file ends before its operator set '{}'", shortened(node.op->domain, 60));
            }
            if (!node.details->calls && node.op->info == nullptr &&
                functions.contains({node.op->domain, node.op->type})) {
                return fmt::format("the file ends before its function '{}'", shortened(node.op->type, 60));
            }
        }
    }
    return std::nullopt;
}

}  // namespace

std::vector<const Warning*> lossesOf(const Model& model) {
    std::vector<const Warning*> losses;
    for (const Warning& warning : model.warnings) {
        if (tellsOfLoss(warning)) {
            losses.push_back(&warning);
        }
    }
    return losses;
}

std::optional<std::string> signOfUnfinishedWriting(const Model& earlier, const Model& later) {
    std::set<std::string_view> known;
    for (const Warning& warning : earlier.warnings) {
        known.insert(warning.code);
    }
    for (const Warning& warning : later.warnings) {
        if (mayComeOfWriting(warning) && !known.contains(warning.code)) {
            // What follows the semicolon is about showing this version.
            return warning.message.substr(0, warning.message.rfind("; "));
        }
    }
    return lostDeclaration(earlier, later);
}

}  // namespace netloupe
