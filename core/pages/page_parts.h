#pragma once

#include "core/analysis/findings.h"
#include "core/analysis/summary.h"
#include "core/pages/page_writer.h"

namespace netloupe {

/// What the pages of a model, a node and a value have in common.
class PageParts {
public:
    PageParts(PageWriter& writer, const Findings& findings)
        : writer_(writer), findings_(findings), model_(*findings.model) {}

    /// A section with nested tables as trees, and defaults dimmed.
    void attributes(const std::string& heading, const Attributes& attributes);
    /// The section of what the file sets for a node, and that of what it leaves as it is.
    void setAttributes(const Node& node);
    void defaultAttributes(const Node& node);
    /// A section with each value's name and type.
    void values(const std::string& heading, GraphId graph, std::span<const ValueId> values);
    /// Those that concern `place`, or all.
    void warnings(std::optional<Place> place);

    /// Rows for those figures that say something.
    void cost(const Cost& cost);
    void operators(const std::vector<OperatorCount>& counts);

    RichText nodeLink(GraphId graph, NodeId node);
    RichText valueLink(GraphId graph, ValueId value);
    RichText graphLink(GraphId graph);
    /// The type, and the elements of a constant that has few.
    RichText typeOf(const Value& value);

private:
    void attributesOf(const Node& node, const std::string& heading, bool areDefaults);
    void attribute(const std::string& key, const std::string& name, const AttributeValue& value, bool isDefault,
                   int depth);
    RichText attributeContent(const std::string& key, const AttributeValue& value);
    RichText tensorSummary(const NamedTensor& subject);

    PageWriter& writer_;
    const Findings& findings_;
    const Model& model_;
};

}  // namespace netloupe
