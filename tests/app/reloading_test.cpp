#include <filesystem>
#include <thread>

#include "app/window/panels/lower_panel.h"
#include "core/tensor/elements.h"
#include "tests/app/small_models.h"
#include "tests/app/window_driver.h"
#include "tests/support/onnx_text.h"

namespace netloupe::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

using Reloading = WindowTest;

TEST_F(Reloading, ReloadKeepsThePlaceByName) {
    openOnnx(branchingGraph);
    clickNode("aside");
    folder.write("model.onnx", onnxBytes(R"(node { op_type: "Sin" name: "new" })" + branchingGraph));
    press(Qt::Key_F5);
    EXPECT_EQ(scene().graph().nodes.size(), 4);
    EXPECT_EQ(selectedName(), "aside");
    folder.write("model.onnx", "");
    press(Qt::Key_F5);
    EXPECT_THAT(visibleText(), HasSubstr("last version that could be read: the file is empty"));
}

TEST_F(Reloading, ReloadKeepsThePlaceWhenTheExporterRenumbers) {
    using namespace piece;
    const std::string start = input("x", "2");
    openOnnx(start + node("Abs", "x", "1") + node("Exp", "1", "2") + node("Neg", "2", "3") + output("3"));
    clickNode("to_2");
    folder.write("model.onnx", onnxBytes(start + node("Sin", "x", "1") + node("Abs", "1", "2") + node("Exp", "2", "3") +
                                         node("Neg", "3", "4") + output("4")));
    press(Qt::Key_F5);
    EXPECT_EQ(selectedName(), "to_3");
}

TEST_F(Reloading, ReloadsByItselfKeepingViewGroupsAndSelection) {
    const std::string bytes = contentOf(samplePath);
    open(folder.write("m.onnx", bytes));
    press(Qt::Key_1, Qt::AltModifier);
    clickNode("/mixed/Concat");
    const ScenePtr before = canvas().scene();
    const QPoint place = headerOf(boxOfNode("/mixed/Concat"));
    folder.write("m.onnx", bytes + onnxBytes("", R"(producer_name: "again")"));
    await([&] { return view().model()->producer == "again"; });
    settle();
    EXPECT_EQ(scene().open, before->open);
    EXPECT_EQ(canvas().selection().box, boxOfNode("/mixed/Concat"));
    EXPECT_EQ(headerOf(boxOfNode("/mixed/Concat")), place);
}

TEST_F(Reloading, ReloadsWhenAMissingSideFileArrives) {
    open(copyOfFixture("mnn/external.mnn"));
    ASSERT_THAT(warningCodes(*view().model()), ElementsAre("missing-data-file"));
    copyOfFixture("mnn/external.mnn.weight");
    await([&] { return view().model()->warnings.empty(); });
}

TEST_F(Reloading, ReloadsWhenAMissingShardArrives) {
    copyOfFixture("safetensors/model-00001-of-00002.safetensors");
    open(copyOfFixture("safetensors/model.safetensors.index.json"));
    ASSERT_EQ(view().model()->graphs[0].values.size(), 12);
    copyOfFixture("safetensors/model-00002-of-00002.safetensors");
    await([&] { return view().model()->graphs[0].values.size() == 24; });
}

TEST_F(Reloading, SurvivesOverwritingAndDeletingDuringLoadsAndScans) {
    const std::string bytes = contentOf(samplePath);
    open(folder.write("m.onnx", bytes));
    const Value weight = valueNamed(view().model()->graphs[0], "embed.patches.weight");
    {
        const std::jthread overwriter([&](const std::stop_token& stop) {
            for (std::size_t round = 0; !stop.stop_requested(); ++round) {
                folder.write("m.onnx", std::string_view(bytes).substr(0, bytes.size() * (round % 5) / 4));
                if (round % 7 == 6) {
                    std::filesystem::remove(folder.pathOf("m.onnx"));
                }
            }
        });
        for (int round = 0; round < 15; ++round) {
            view().lowerPanel().inspect({weight.name, weight.tensor, nullptr});
            view().document().read();
            settle();
        }
    }
    // Wine deletes a file only once its readers have closed it, and would then take a newer one of that name.
    std::filesystem::remove(folder.pathOf("m.onnx"));
    await([&] { return !platform::exists(folder.pathOf("m.onnx")); });
    // Were the file left whole, a late reload would clear the inspector.
    folder.write("m.onnx", "");
    settle();
    view().lowerPanel().inspect({weight.name, weight.tensor, nullptr});
    await([&] { return visibleText().find("changed") != std::string::npos; });
    folder.write("m.onnx", bytes + onnxBytes("", R"(producer_name: "whole")"));
    await([&] { return view().model()->producer == "whole"; });
    EXPECT_EQ(allNumbers(*valueNamed(view().model()->graphs[0], weight.name).tensor).size(),
              weight.tensor->elementCount());
}

}  // namespace
}  // namespace netloupe::test
