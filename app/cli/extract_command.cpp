#include <ostream>

#include "app/cli/operands.h"
#include "app/cli/shared_options.h"
#include "app/files/part_file.h"
#include "app/reports/part_text.h"
#include "core/analysis/lookup.h"
#include "core/groups/scope_lookup.h"
#include "formats/registry.h"

namespace netloupe::cli {
namespace {

constexpr Option fromOption{"from", "VALUE...", "where the part starts; by default at the model's inputs"};
constexpr Option toOption{"to", "VALUE...", "where it ends; by default at the model's outputs"};
constexpr Option renameOption{"rename", "OLD=NEW", "a new name for an input or output; can be repeated"};
constexpr Option partOption{"output", "OUT", "the file to write", "o"};

Part chosenPart(const Invocation& call, const Model& model, std::optional<GraphId> graph) {
    if (call.has(scopeOption)) {
        const GraphId id = graph.value_or(mainGraph);
        return partOf(model, id, lookUpScope(model, id, call.valueOf(scopeOption)));
    }
    const auto valuesOf = [&](const Option& option) {
        std::vector<ValueId> values;
        for (const std::string& name : call.valuesOf(option)) {
            const Place place = lookUpValue(model, graph, name);
            graph = place.graph;
            values.push_back(place.value);
        }
        return values;
    };
    const std::vector<ValueId> to = valuesOf(toOption);
    const std::vector<ValueId> from = valuesOf(fromOption);
    return partBetween(model, *graph, from, to);
}

int extract(const Invocation& call) {
    if (!call.has(partOption)) {
        throw UsageError("-o OUT is missing");
    }
    if (call.has(scopeOption) == (call.has(fromOption) || call.has(toOption))) {
        throw UsageError("say which part: either with --from and --to, or with --scope");
    }
    const FindingsPtr findings = analyseOperand(call);
    const Model& model = *findings->model;
    const std::optional<GraphId> graph = chosenGraph(call, model);
    withFileName(call.operand(0), [&] {
        Part part = chosenPart(call, model, graph);
        for (const std::string& change : call.valuesOf(renameOption)) {
            renameInPart(part, model[part.graph], change);
        }

        for (const std::string& warning : savePart(*findings, part, call.valueOf(partOption))) {
            warn(call, call.operand(0), warning);
        }
        writePartText(call.out, *findings, part);
    });
    return Done;
}

}  // namespace

Command extractCommand() {
    static const std::string summary =
        "Write part of a model as a model of its own, for " + namesOfExtractableFormats();
    return {"extract",
            "FILE",
            summary,
            {fromOption, toOption, scopeOption, renameOption, partOption, graphOption, inputOption, dimOption,
             formatOption},
            extract};
}

}  // namespace netloupe::cli
