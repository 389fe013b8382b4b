#include <QTest>

#include "tests/app/command_runner.h"
#include "tests/app/window_driver.h"

namespace netloupe::test {
namespace {

using testing::HasSubstr;

const std::string attentionTitle = "Attention, 4 heads of 4, 2 KV heads";

class LayerWindow : public WindowTest {
protected:
    void selectAttention() {
        detail = Detail::Auto;
        open(fixturePath("layers/decoder_traced.onnx"));
        ASSERT_TRUE(scene().layers);
        canvas().reveal(scene().boxes.at(boxTitled(attentionTitle)).rect);
        settle();
        click(headerOf(boxTitled(attentionTitle)));
    }
    const Box& selectedBox() const { return scene().boxes.at(canvas().selection().box); }
};

TEST_F(LayerWindow, ALayerListsItsOperatorsAndOpensInPlace) {
    selectAttention();
    EXPECT_THAT(panelText(), HasSubstr("/blocks.0/attention/Softmax"));
    press(Qt::Key_Return);
    EXPECT_EQ(selectedBox().kind, BoxKind::Frame);
    EXPECT_EQ(scene().boxes.at(boxTitled("Softmax")).parent, canvas().selection().box);
    press(Qt::Key_Return);
    EXPECT_EQ(selectedBox().kind, BoxKind::Node);
    clickLink("/blocks.0/attention/Softmax");
    EXPECT_EQ(selectedBox().title, "Softmax");
    press(Qt::Key_Up, Qt::AltModifier);
    EXPECT_EQ(selectedBox().title, attentionTitle);
}

TEST_F(LayerWindow, OneKeySwitchesTheLevelAndKeepsTheSelectionInItsPlace) {
    selectAttention();
    const std::string name = selectedName();
    const auto topOfSelection = [&] { return onCanvas({selectedBox().rect.centre().x, selectedBox().rect.y}); };
    const QPoint place = topOfSelection();
    for (const std::string& title : {std::string("MatMul"), attentionTitle}) {
        press(Qt::Key_E, Qt::ControlModifier);
        EXPECT_EQ(selectedName(), name);
        EXPECT_EQ(selectedBox().title, title);
        EXPECT_LE((topOfSelection() - place).manhattanLength(), 2);
    }
}

TEST_F(LayerWindow, SearchFindsLayersByTheirPartsAndTheirNames) {
    selectAttention();
    press(Qt::Key_F, Qt::ControlModifier);
    type("RoPE");
    press(Qt::Key_Return);
    EXPECT_EQ(selectedBox().title, "RoPE");
    press(Qt::Key_F, Qt::ControlModifier);
    type("blocks.1.attention.out");
    press(Qt::Key_Return);
    EXPECT_EQ(selectedName(), "/blocks.1/attention/out/MatMul");
}

TEST_F(LayerWindow, TracingAndNeighbourhoodsGoByLayers) {
    selectAttention();
    press(Qt::Key_Up, Qt::ControlModifier);
    const std::vector<Node>& nodes = scene().graph().nodes;
    const auto isTraced = [&](const std::string& name) -> bool {
        return view().highlighter().currentTrace()->nodes[0]
                                                         [std::ranges::find(nodes, name, &Node::name) - nodes.begin()];
    };
    EXPECT_TRUE(isTraced("/blocks.0/attention/values/MatMul"));
    EXPECT_FALSE(isTraced("/blocks.0/attention/out/MatMul"));
    view().explorer().showNeighbourhood(1);
    settle();
    // Two rotations and the values before it, and one projection after it.
    EXPECT_EQ(std::ranges::count(scene().boxes, BoxKind::Node, &Box::kind), 5);
}

class LayerCommands : public testing::Test {
protected:
    Outcome run(const std::string& line) const { return runCommand(wordsOfCommand(line, folder)); }
    nlohmann::json boxesOf(const std::string& options) const {
        EXPECT_EQ(run("export fixtures/layers/decoder_traced.onnx -o OUT.json" + options).status, 0);
        return nlohmann::json::parse(contentOf(folder.pathOf("OUT.json")))["boxes"];
    }

    TemporaryFolder folder;
};

TEST_F(LayerCommands, InfoGivesLayersOnlyOnRequest) {
    EXPECT_FALSE(run("info --json fixtures/layers/decoder_qdq.onnx").json()["graphs"][0].contains("layers"));
    const nlohmann::json graph =
        run("info --json --detail layers fixtures/layers/convolutions_qdq.onnx").json()["graphs"][0];
    const nlohmann::json& first = graph["layers"][0];
    EXPECT_EQ(first["parts"], nlohmann::json({"Conv", "SiLU"}));
    EXPECT_EQ(first["inputs"], graph["inputs"]);
    EXPECT_EQ(first["weights"][0]["shape"], nlohmann::json({8, 3, 3, 3}));
    EXPECT_EQ(graph["values"][first["weights"][0]["value"].get<int>()]["dtype"], "int8");
    EXPECT_THAT(run("info --detail layers fixtures/layers/convolutions.mnn").out, HasSubstr("Conv 3×3 /2, 3→8 · SiLU"));
}

TEST_F(LayerCommands, DiffPairsLayersAndGivesChannelsOnRequest) {
    const std::string line = "diff fixtures/layers/convolutions_traced.onnx fixtures/layers/convolutions_qdq.onnx";
    EXPECT_THAT(run(line).out, HasSubstr("5 × float32 → int8"));
    const nlohmann::json plain = run(line + " --json").json().at("layers").at(0);
    EXPECT_EQ(plain.at("b").at("precision"), "int8");
    EXPECT_FALSE(plain.at("weights").at(0).contains("channels"));
    const nlohmann::json weight = run(line + " --json --channels").json().at("layers").at(0).at("weights").at(0);
    EXPECT_EQ(weight.at("channels").at("max_abs_difference").at(weight.at("worst_channel").get<int>()),
              weight.at("max_abs_difference"));
}

TEST_F(LayerCommands, TheCostsOfLayersAddUpToTheModels) {
    const nlohmann::json report = run("info --json --costs layer fixtures/layers/decoder_qdq.onnx").json();
    std::int64_t macs = 0;
    std::ranges::for_each(report["costs"], [&](const nlohmann::json& row) { macs += row.value("macs", 0); });
    EXPECT_EQ(macs, 3 * 5 * (16 * 48 + 2 * 16 * 24 + 2 * 5 * 16));
    EXPECT_EQ(report["totals"]["macs"], macs);
}

TEST_F(LayerCommands, GeometryKeepsOperatorsUnlessAskedOtherwise) {
    const auto layersAmong = [](const nlohmann::json& boxes) {
        return std::ranges::count_if(boxes, [](const nlohmann::json& box) { return box.contains("layer"); });
    };
    EXPECT_EQ(layersAmong(boxesOf("")), 0);
    EXPECT_EQ(layersAmong(boxesOf(" --scope blocks.1")), 0);
    EXPECT_EQ(layersAmong(boxesOf(" --detail auto --groups none")), 39);
    EXPECT_EQ(layersAmong(boxesOf(" --detail layers --scope blocks.1")), 13);
}

}  // namespace
}  // namespace netloupe::test
