#include "core/diagram/module_diagram.h"

#include "core/analysis/summary.h"
#include "core/diagram/card_text.h"
#include "core/text/display_text.h"

namespace netloupe {

Diagram buildModuleDiagram(const Model& model, GraphId graph, const GroupTree& tree, const std::vector<bool>* shown,
                           const Progress& progress) {
    const std::vector<Fold> noFolds;
    const CardText text(model, model[graph], {}, noFolds, usualTypeOf(model));
    Diagram diagram{.members = tree.members, .boxOfMember = std::vector(tree.members.size(), noIndex)};
    for (const Module& module : tree.modules) {
        progress.throwIfCancelled();
        Box box{.kind = BoxKind::Module,
                .category = Category::Constant,
                .value = module.tensors[0].value,
                .title = shortened(module.name, 40)};
        if (shown != nullptr && !(*shown)[indexOf(box.value)]) {
            continue;
        }
        for (const Module::Entry& entry : module.tensors) {
            box.rows.push_back(text.weightRow(entry.label, entry.value));
            // Names do not tell the operator, but matrices stand out from mere scales and biases.
            if (model[graph][entry.value].tensor->shape.size() > 1) {
                box.category = Category::Layer;
            }
            diagram.boxOfMember[indexOf(entry.value)] = countOf(diagram.boxes);
        }
        diagram.boxes.push_back(std::move(box));
    }
    return diagram;
}

}  // namespace netloupe
