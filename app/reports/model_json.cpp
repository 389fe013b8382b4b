#include "app/reports/deployment_json.h"
#include "app/reports/json_text.h"
#include "app/reports/layers_json.h"
#include "app/reports/model_report.h"
#include "core/analysis/summary.h"
#include "core/model/overloaded.h"
#include "core/text/distinct_names.h"
#include "core/text/hex_digits.h"
#include "core/text/plain_text.h"

namespace netloupe {
namespace {

Json attributesToJson(const Attributes& attributes);

template <class Items, class Convert>
Json listOf(const Items& items, Convert convert) {
    Json list = Json::array();
    for (const auto& item : items) {
        list.push_back(convert(item));
    }
    return list;
}

template <class Number>
Json numbersToJson(const std::vector<Number>& numbers) {
    return listOf(numbers, [](Number number) { return toJson(number); });
}

Json dimensionToJson(const Dimension& dimension) {
    if (dimension.isNumber()) {
        return toJson(dimension.size);
    }
    return dimension.symbol.empty() ? Json() : Json(dimension.symbol);
}

const char* jsonNameOf(DataState state) {
    switch (state) {
        case DataState::Present: return "present";
        case DataState::Missing: return "missing";
        default: return "unsupported";
    }
}

void putType(Json& json, const ValueType& type) {
    putIfSet(json, "type", type.composite);
    putIfSet(json, "dtype", type.dtype.name());
    if (type.shape) {
        json["shape"] = listOf(*type.shape, dimensionToJson);
    } else if (type.composite.empty()) {
        json["shape"] = nullptr;
    }
}

void putStorage(Json& json, const Tensor& tensor) {
    json["data"] = jsonNameOf(tensor.state);
    json["stored_bytes"] = toJson(tensor.storedBytes);
    putIfSet(json, "encoding", tensor.encoding);
    putIfSet(json, "data_file", tensor.location);
    putIfSet(json, "problem", tensor.problem);
}

Json tensorAttributeToJson(const TensorPtr& tensor) {
    Json json = Json::object();
    putIfSet(json, "name", tensor->name);
    putType(json, tensor->type());
    putStorage(json, *tensor);
    return {{"tensor", std::move(json)}};
}

Json attributeToJson(const AttributeValue& value) {
    return std::visit(Overloaded{
                          [](std::monostate) { return Json(); },
                          [](const EnumName& member) { return Json(member.name); },
                          [](GraphId graph) {
                              return Json{{"graph", indexOf(graph)}};
                          },
                          [](const TensorPtr& tensor) { return tensorAttributeToJson(tensor); },
                          [](const TypeName& type) {
                              return Json{{"type", type.text}};
                          },
                          [](const AttributeReference& reference) {
                              return Json{{"ref", reference.name}};
                          },
                          [](const OpaqueBytes& bytes) {
                              return Json{{"bytes", toJson(bytes.all().size())}, {"hex", hexDigits(bytes.head())}};
                          },
                          [](const std::vector<std::int64_t>& numbers) { return numbersToJson(numbers); },
                          [](const std::vector<float>& numbers) { return numbersToJson(numbers); },
                          [](const AttributeList& list) { return listOf(list, attributeToJson); },
                          [](const Attributes& record) {
                              return Json{{"record", attributesToJson(record)}};
                          },
                          [](const auto& scalar) { return toJson(scalar); },
                      },
                      value.content);
}

Json attributesToJson(const Attributes& attributes) {
    Json::object_t object;
    DistinctNames keys;
    for (const Attribute& attribute : attributes) {
        // Appending directly avoids the object's linear search for the key.
        object.emplace_back(keys.take(attribute.name), attributeToJson(attribute.value));
    }
    return object;
}

Json portToJson(const Port& port) {
    return {{"name", port.name}, {"start", port.start}, {"count", port.count}};
}

Json nodeToJson(const Node& node) {
    Json json = Json::object();
    putIfSet(json, "name", node.name);
    json["type"] = node.op->type;
    putIfSet(json, "domain", node.op->domain);
    putIfSet(json, "display_type", node.op->displayType != node.op->type ? node.op->displayType : "");
    putIfSet(json, "fused_activation", node.op->fusedActivation);
    putIfSet(json, "scope", split(*node.scope, '/'));
    json["inputs"] = idsToJson(node.inputs);
    json["outputs"] = idsToJson(node.outputs);
    putIfSet(json, "input_ports", listOf(node.op->inputPorts, portToJson));
    putIfSet(json, "output_ports", listOf(node.op->outputPorts, portToJson));
    putIfSet(json, "implicit_inputs", idsToJson(node.details->implicitInputs));
    putIfSet(json, "control_inputs", idsToJson(node.details->controlInputs));
    putIfSet(json, "calls", node.details->calls ? Json(indexOf(*node.details->calls)) : Json());
    putIfSet(json, "attributes", attributesToJson(node.attributes));
    for (const Attribute& attribute : node.attributes) {
        if (attribute.isDefault) {
            json["defaulted"].push_back(attribute.name);
        }
    }
    putIfSet(json, "description", node.details->description);
    putIfSet(json, "metadata", attributesToJson(node.details->metadata));
    return json;
}

Json quantizationToJson(const Quantization& quantization) {
    // Blocked scales can run to hundreds of millions; `tensor --dequantize` applies those.
    constexpr std::size_t mostListed = 1 << 20;
    Json json = Json::object();
    for (const auto& [key, part] : {std::pair("scales", quantization.scales),
                                    {"zero_points", quantization.zeroPoints},
                                    {"gains", quantization.gains},
                                    {"offsets", quantization.offsets},
                                    {"codebook", quantization.codebook}}) {
        if (part && part->state == DataState::Present && part->elementCount() <= mostListed) {
            try {
                json[key] = listOf(leadingScalars(*part, mostListed), toJson);
            } catch (const Error& error) {
                json["problem"] = error.what();
            }
        }
    }
    json["entries"] = quantization.entryCount();
    putIfSet(json, "axis", quantization.axis ? Json(*quantization.axis) : Json());
    putIfSet(json, "block", quantization.block > 0 ? Json(quantization.block) : Json());
    return json;
}

Json valueToJson(const Value& value, const Shapes& shapes) {
    Json json{{"name", value.name}};
    putType(json, shapes.typeOf(value));
    putIfSet(json, "inferred", shapes.typeOf(value).shape != value.type->shape);
    putIfSet(
        json, "dtype_inferred",
        shapes.typeOf(value).dtype != value.type->dtype || shapes.typeOf(value).composite != value.type->composite);
    if (value.type->shape && shapes.typeOf(value).shape != value.type->shape) {
        json["declared_shape"] = listOf(*value.type->shape, dimensionToJson);
    }
    if (const Shape* overruled = shapes.overruledShapeOf(value)) {
        json["inferred_shape"] = listOf(*overruled, dimensionToJson);
    }
    if (value.tensor) {
        json["constant"] = true;
        putStorage(json, *value.tensor);
    }
    putIfSet(json, "quantization",
             value.details->quantization ? quantizationToJson(*value.details->quantization) : Json());
    putIfSet(json, "outer", value.details->outer ? placeToJson(*value.details->outer) : Json());
    putIfSet(json, "description", value.details->description);
    putIfSet(json, "metadata", attributesToJson(value.details->metadata));
    return json;
}

/// Only the figures that are not 0.
Json costToJson(const Cost& cost) {
    Json json = Json::object();
    for (const auto& [key, count] : {std::pair("parameters", cost.parameters),
                                     {"weight_bytes", cost.weightBytes},
                                     {"macs", cost.macs},
                                     {"macs_uncounted_nodes", cost.withoutMacs},
                                     {"activation_bytes", cost.activationBytes},
                                     {"activation_bytes_uncounted_nodes", cost.withoutActivations}}) {
        putIfSet(json, key, count > 0 ? toJson(count) : Json());
    }
    putIfSet(json, "microseconds", cost.timed > 0 ? toJson(cost.microseconds) : Json());
    return json;
}

void writeGraph(std::ostream& out, const ModelReport& report, GraphId id) {
    const Findings& findings = *report.findings;
    const Graph& graph = (*findings.model)[id];
    Json json{{"name", graph.name}, {"kind", nameOf(graph.kind)}};
    putIfSet(json, "parent", graph.parent ? Json(indexOf(graph.parent->graph)) : Json());
    putIfSet(json, "description", graph.description);
    putIfSet(json, "metadata", attributesToJson(graph.metadata));
    putIfSet(json, "attributes", attributesToJson(graph.attributes));
    json.update(
        {{"inputs", idsToJson(graph.inputs)}, {"outputs", idsToJson(graph.outputs)}, {"nodes", {}}, {"values", {}}});

    JsonWriters lists;
    lists["nodes"] = listWriter(graph.nodes.size(), [&](std::size_t node) {
        Json entry = nodeToJson(graph.nodes[node]);
        putIfSet(entry, "cost", costToJson(findings.costs[indexOf(id)][node]));
        return entry;
    });
    lists["values"] = listWriter(graph.values.size(), [&](std::size_t value) {
        Json entry = valueToJson(graph.values[value], *findings.shapes);
        putIfSet(entry, "recorded", recordedToJson(report, Place::of(id, idAt<ValueId>(value))));
        return entry;
    });
    if (id == mainGraph && findings.model->architecture && report.detail != Detail::Operators) {
        addArchitectureToJson(json, findings);
    } else if (!graph.isReconstructed && (report.detail == Detail::Layers || showsLayers(graph, report.detail))) {
        addLayersToJson(json, lists, findings, id);
    }
    objectWriter(std::move(json), std::move(lists))(out);
}

Json warningToJson(const Warning& warning) {
    Json json{{"code", warning.code}, {"message", warning.message}};
    putIfSet(json, "place", warning.place ? placeToJson(*warning.place) : Json());
    return json;
}

Json modelToJson(const Findings& findings) {
    const Model& model = *findings.model;
    Json json{{"schema", jsonSchema}, {"format", model.format}};
    putIfSet(json, "format_version", model.formatVersion);
    putIfSet(json, "producer", model.producer);
    putIfSet(json, "description", model.description);
    putIfSet(json, "operator_sets", listOf(model.operatorSets, [](const OperatorSet& set) {
                 return Json{{"domain", set.domain}, {"version", toJson(set.version)}};
             }));
    putIfSet(json, "properties", attributesToJson(model.properties));
    json["metadata"] = attributesToJson(model.metadata);
    json["warnings"] = listOf(findings.warnings(), warningToJson);
    putIfSet(json, "open_sizes", listOf(findings.shapes->openSizes, [](const OpenSize& open) {
                 return Json{{"name", open.name}, {"place", placeToJson(open.origin)}};
             }));
    const Summary summary = summarize(model);
    Json& totals = json["totals"];
    totals = {{"parameters", 0}, {"macs", 0}, {"macs_uncounted_nodes", 0}};
    totals.update(costToJson(totalOf(findings.costs[0])));
    totals.erase("weight_bytes");
    totals.update({{"parameters", toJson(summary.parameters)}, {"stored_bytes", toJson(summary.storedBytes)}});
    json["graphs"] = {};
    return json;
}

Json costRowToJson(const CostRow& row) {
    Json json{{"name", row.name}, {"nodes", row.cost.nodes}};
    putIfSet(json, "first_node", row.place.node != noNode ? Json(indexOf(row.place.node)) : Json());
    json.update(costToJson(row.cost));
    return json;
}

}  // namespace

void writeModelJson(std::ostream& out, const ModelReport& report) {
    Json json = modelToJson(*report.findings);
    addDeploymentToJson(json, report);
    putIfSet(json, "graph", report.graph ? Json(indexOf(*report.graph)) : Json());
    const std::vector<CostRow> costs = report.costTable();
    if (!costs.empty()) {
        json["costs"] = {};
    }
    // Graphs refer to one another by position, so all are listed whichever is chosen. A reconstructed graph is no part
    // of the file, and is listed only if it is chosen.
    const std::size_t graphCount =
        std::max(report.findings->model->storedGraphs().size(), indexOf(report.graph.value_or(mainGraph)) + 1);
    const auto writeGraphAt = [&](std::ostream& stream, std::size_t index) {
        writeGraph(stream, report, idAt<GraphId>(index));
    };
    writeJson(out, json,
              {{"graphs", listWriter(graphCount, writeGraphAt)},
               {"costs", listWriter(costs.size(), [&](std::size_t row) { return costRowToJson(costs[row]); })}});
}

}  // namespace netloupe
