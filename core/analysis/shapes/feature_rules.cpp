#include <numeric>

#include "core/analysis/shapes/call.h"
#include "core/model/overloaded.h"

namespace netloupe::shapes {

namespace {

/// How many items the attribute has, whatever they are.
Extent lengthOf(const Call& call, std::string_view argument) {
    const AttributeValue* list = call.attribute(argument);
    need(list != nullptr);
    return std::visit(Overloaded{[]<class Item>(const std::vector<Item>& items) { return Extent(std::ssize(items)); },
                                 [](const auto&) { return Extent(); }},
                      list->content);
}

/// A vector is one row.
Extent rowsOf(const Fact& features) {
    if (!features.shape) {
        return {};
    }
    return features.shape->size() > 1 ? features.shape->front() : 1;
}

void countCoefficients(Call& call) {
    if (call.has("coefficients")) {
        call.macs = rowsOf(call.subject()) * lengthOf(call, "coefficients");
    }
}

void regress(Call& call) {
    call.output().shape = {rowsOf(call.subject()), call.integer("targets", 1)};
    countCoefficients(call);
}

/// With two classes, models differ in whether they give one score or two.
void classify(Call& call) {
    const Extent rows = rowsOf(call.subject());
    call.output().dtype = call.has("text_labels") ? ElementType::String : ElementType::Int64;
    call.output().shape = {rows};
    call.output(1).shape = {rows, {}};
    need(!call.flag("scores_pairs"));
    countCoefficients(call);
    const Extent classes = lengthOf(call, call.has("text_labels") ? "text_labels" : "labels");
    need(classes.number() > 2);
    call.output(1).shape = {rows, classes};
}

void encodeCategories(Call& call) {
    Extents shape = call.has("rows") ? call.extents("rows") : shapeIn(call.subject());
    shape.push_back(lengthOf(call, "categories"));
    call.output().shape = shape;
}

void joinFeatures(Call& call) {
    const Extents widths = call.extents("widths");
    call.output().shape = {rowsOf(call.subject()), std::accumulate(widths.begin(), widths.end(), Extent(0))};
}

void pickFeatures(Call& call) {
    Extents shape = shapeIn(call.subject());
    need(!shape.empty());
    shape.back() = productOf(shapeIn(call.input(1)));
    if (shape.size() == 1) {
        shape.insert(shape.begin(), 1);
    }
    call.output().shape = shape;
}

/// The tokens of each row become a count for each column that is listed.
void countTerms(Call& call) {
    Extents shape = shapeIn(call.subject());
    need(!shape.empty());
    const Extents columns = call.extents("columns");
    shape.back() = 0;
    for (const Extent& column : columns) {
        shape.back() = maximum(shape.back(), column + 1);
    }
    call.output().shape = shape;
}

}  // namespace

Rules featureRules() {
    static constexpr Rule rules[] = {
        {"regress", regress, "targets coefficients"},
        {"classify", classify, "labels text_labels coefficients scores_pairs"},
        {"encode_categories", encodeCategories, "categories rows"},
        {"join_features", joinFeatures, "widths"},
        {"pick_features", pickFeatures},
        {"count_terms", countTerms, "columns"},
    };
    return rules;
}

}  // namespace netloupe::shapes
