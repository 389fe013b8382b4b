#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/tensor/dequantize.h"
#include "core/text/plain_text.h"
#include "tests/support/models.h"
#include "tests/support/temporary_folder.h"

namespace netloupe::test {
namespace {

void expectTensor(const Graph& graph, const std::string& name, const nlohmann::json& expected, double tolerance) {
    SCOPED_TRACE(name);
    auto value = std::ranges::find(graph.values, name, &Value::name);
    if (value == graph.values.end()) {
        value = std::ranges::find_if(graph.values,
                                     [&](const Value& each) { return each.tensor && each.name.ends_with(name); });
    }
    ASSERT_NE(value, graph.values.end());
    const TensorPtr tensor =
        value->details->quantization ? dequantized(value->tensor, *value->details->quantization) : value->tensor;
    EXPECT_EQ(tensor->shape, expected["shape"].get<std::vector<std::int64_t>>());
    if (expected.contains("texts")) {
        std::vector<std::string> texts(tensor->elementCount());
        tensor->open()->readStrings(0, texts);
        EXPECT_EQ(texts, expected["texts"].get<std::vector<std::string>>());
        return;
    }
    const std::vector<double> numbers = allNumbers(*tensor);
    ASSERT_THAT(numbers,
                testing::Pointwise(testing::DoubleNear(tolerance), expected["values"].get<std::vector<double>>()));
    NumberReader reader(*tensor, {});
    for (std::size_t first = numbers.size(); first-- > 0;) {
        ASSERT_EQ(reader.read(first, 1)[0], numbers[first]) << "when read out of order, at " << first;
    }
}

bool storesWeight(const Model& model, const nlohmann::json& expected, double tolerance) {
    const auto hasValues = testing::Matches(
        testing::Pointwise(testing::DoubleNear(tolerance), expected["values"].get<std::vector<double>>()));
    const auto isExpected = [&](const Value& value) {
        if (!value.tensor || value.tensor->shape != expected["shape"].get<std::vector<std::int64_t>>() ||
            value.tensor->state != DataState::Present) {
            return false;
        }
        return hasValues(allNumbers(
            value.details->quantization ? *dequantized(value.tensor, *value.details->quantization) : *value.tensor));
    };
    return std::ranges::any_of(model.graphs,
                               [&](const Graph& graph) { return std::ranges::any_of(graph.values, isExpected); });
}

nlohmann::json operatorCounts(std::span<const Graph> graphs) {
    std::map<std::string, int> counts;
    for (const Graph& graph : graphs) {
        std::ranges::for_each(graph.nodes, [&](const Node& node) { ++counts[node.op->type]; });
    }
    return counts;
}

/// Each input as "SourceType:output>TargetType".
std::vector<std::string> wiresOf(const Graph& graph) {
    std::vector<std::string> wires;
    for (const Node& node : graph.nodes) {
        for (const ValueId input : node.inputs) {
            const Node& source = graph[graph[input].producer];
            wires.push_back(fmt::format("{}:{}>{}", source.op->type,
                                        std::ranges::find(source.outputs, input) - source.outputs.begin(),
                                        node.op->type));
        }
    }
    std::ranges::sort(wires);
    return wires;
}

class Fixtures : public testing::TestWithParam<std::string> {};

TEST_P(Fixtures, AgreeWithTheFrameworkThatWroteThem) {
    const nlohmann::json files = nlohmann::json::parse(contentOf(fixturePath(GetParam() + "/expected.json")));
    ASSERT_GT(files.size(), 1);
    for (const auto& entry : files.items()) {
        SCOPED_TRACE(entry.key());
        const nlohmann::json& facts = entry.value();
        const ModelPtr model = loaded(loadModel(fixturePath(GetParam() + '/' + entry.key())));
        EXPECT_EQ(model->format, GetParam().substr(0, GetParam().find('_')));
        EXPECT_THAT(warningCodes(*model), testing::IsEmpty());
        const nlohmann::json tensors = facts.value("tensors", nlohmann::json::object());
        for (const auto& tensor : tensors.items()) {
            expectTensor(model->graphs[0], tensor.key(), tensor.value(), facts.value("tolerance", 2e-6));
        }
        if (facts.value("complete", false)) {
            EXPECT_EQ(model->graphs[0].values.size(), tensors.size());
        }
        for (const nlohmann::json& weight : facts.value("weights", nlohmann::json::array())) {
            EXPECT_TRUE(storesWeight(*model, weight, facts.value("tolerance", 2e-6))) << weight["shape"];
        }
        if (facts.contains("operators")) {
            EXPECT_EQ(operatorCounts(std::span(model->graphs).first(1)), facts["operators"]);
        }
        if (facts.contains("operators of all graphs")) {
            EXPECT_EQ(operatorCounts(model->graphs), facts["operators of all graphs"]);
        }
        if (facts.contains("wires")) {
            EXPECT_EQ(wiresOf(model->graphs[0]), facts["wires"].get<std::vector<std::string>>());
        }
    }
}

std::vector<std::string> declaredFolders() {
    const std::vector<std::string_view> folders = split(NETLOUPE_FIXTURE_FOLDERS, ' ');
    return {folders.begin(), folders.end()};
}

INSTANTIATE_TEST_SUITE_P(Formats, Fixtures, testing::ValuesIn(declaredFolders()),
                         [](const auto& test) { return test.param; });

}  // namespace
}  // namespace netloupe::test
