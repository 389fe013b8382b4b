#include <QClipboard>
#include <QComboBox>
#include <QFileOpenEvent>
#include <QSettings>
#include <QTabWidget>
#include <QTest>
#include <algorithm>
#include <fstream>
#include <future>
#include <thread>

#include "app/render/qt_types.h"
#include "app/window/dialogs/export_dialog.h"
#include "app/window/panels/lower_panel.h"
#include "app/window/single_window.h"
#include "tests/app/window_driver.h"

namespace netloupe::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class Desktop : public WindowTest {
protected:
    std::string copyOf(const std::string& name) const {
        return folder.write(name, contentOf(fixturePath("mnn/" + name)));
    }

    std::vector<std::string> tabs() const {
        std::vector<std::string> names;
        for (const ModelView* tab : window->findChildren<ModelView*>()) {
            names.push_back(tab->fileName().toStdString());
        }
        std::ranges::sort(names);
        return names;
    }

    void openExportDialog() {
        press(Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier);
        awaitPreview();
    }
    void awaitPreview() const {
        await([&] { return window->findChild<ExportDialog*>()->isUpToDate(); });
    }
};

TEST_F(Desktop, DroppingAModelWithItsWeightsOpensItOnce) {
    drop({copyOf("external.mnn.weight"), copyOf("external.mnn"), copyOf("float.mnn")});
    EXPECT_THAT(tabs(), ElementsAre("external.mnn", "float.mnn"));
}

TEST_F(Desktop, DroppingAFolderOpensItsModels) {
    std::ranges::for_each(std::array{"external.mnn", "external.mnn.weight", "half.mnn", "expected.json"},
                          [&](const char* name) { copyOf(name); });
    drop({folder.pathOf("")});
    EXPECT_THAT(tabs(), ElementsAre("external.mnn", "half.mnn"));
}

TEST_F(Desktop, DroppingWeightsOpensTheirModelOrNamesIt) {
    drop({copyOf("external.mnn.weight")});
    EXPECT_THAT(visibleText(), HasSubstr("open 'external.mnn'"));
    copyOf("external.mnn");
    drop({folder.pathOf("external.mnn.weight")});
    EXPECT_EQ(view().fileName().toStdString(), "external.mnn");
    EXPECT_TRUE(view().hasGraph());
}

TEST_F(Desktop, ASecondStartHandsItsFilesOver) {
    EXPECT_FALSE(handOver({toQt(samplePath)}));
    FileReceiver receiver;
    QStringList received;
    QObject::connect(&receiver, &FileReceiver::received, [&](const QStringList& paths) { received += paths; });
    const QStringList paths{"/a b/ü\n#.onnx", "/c.mnn"};
    std::future<bool> taken = std::async(std::launch::async, [&] { return handOver(paths); });
    await([&] { return taken.wait_for(std::chrono::seconds(0)) == std::future_status::ready; });
    EXPECT_TRUE(taken.get());
    QFileOpenEvent event(QUrl("file:///d.ms"));
    QCoreApplication::sendEvent(qApp, &event);
    EXPECT_EQ(received, paths + QStringList("/d.ms"));
}

TEST_F(Desktop, ReloadsByItselfKeepingViewGroupsAndSelection) {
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

TEST_F(Desktop, ReloadsWhenAMissingSideFileArrives) {
    open(copyOf("external.mnn"));
    ASSERT_THAT(warningCodes(*view().model()), ElementsAre("missing-data-file"));
    copyOf("external.mnn.weight");
    await([&] { return view().model()->warnings.empty(); });
}

TEST_F(Desktop, ReloadsWhenAMissingShardArrives) {
    const auto fetch = [&](const std::string& name) {
        return folder.write(name, contentOf(fixturePath("safetensors/" + name)));
    };
    fetch("model-00001-of-00002.safetensors");
    open(fetch("model.safetensors.index.json"));
    ASSERT_EQ(view().model()->graphs[0].values.size(), 12);
    fetch("model-00002-of-00002.safetensors");
    await([&] { return view().model()->graphs[0].values.size() == 24; });
}

TEST_F(Desktop, SurvivesOverwritingAndDeletingDuringLoadsAndScans) {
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

TEST_F(Desktop, ReadsSettingsOfVersion1AndKeepsWhatItDoesNotKnow) {
    const QString path = QSettings(QSettings::IniFormat, QSettings::UserScope, "netloupe", "netloupe").fileName();
    std::filesystem::create_directories(std::filesystem::path(path.toStdString()).parent_path());
    std::ofstream(path.toStdString())
        << "[General]\nversion=1\n[files]\nrecent=/a.onnx, /b.mnn\n"
           "[view]\ndirection=right\ntheme=dark\nweights=false\nattributes=true\nnames=true\nfoldConstants=true\n"
           "foldShapes=true\nfoldQuantization=true\nwheelZooms=false\nfromLater=1\n"
           "[window]\ndetails=false\ndetailsWidth=444\nminimap=false\ngeometry=@ByteArray(abc)\n";
    const Preferences stored = Preferences::load();
    EXPECT_EQ(stored.view, (ViewOptions{Direction::Right, false, true, true, true, true, true}));
    EXPECT_EQ(stored.recentFiles, (QStringList{"/a.onnx", "/b.mnn"}));
    EXPECT_TRUE(stored.theme == "dark" && stored.geometry == "abc" && stored.detailsWidth == 444);
    EXPECT_FALSE(stored.wheelZooms || stored.showDetails || stored.showMinimap);
    Preferences().store(stored);
    EXPECT_THAT(contentOf(path.toStdString()), HasSubstr("fromLater=1"));
}

TEST_F(Desktop, ExportsAGroupAsAFigure) {
    open(samplePath);
    press(Qt::Key_9, Qt::AltModifier);
    clickNode("/encoder/layers.2/attention/Softmax");
    openExportDialog();
    QTest::keyClicks(named<QComboBox>("Part"), "Group att");
    awaitPreview();
    clickButton("Save…");
    const std::string svg = contentOf(saveAs("figure.svg"));
    EXPECT_THAT(svg, HasSubstr(">Softmax</text>"));
    EXPECT_THAT(svg, Not(HasSubstr(">Gelu</text>")));
}

TEST_F(Desktop, CopiesTheCurrentViewInTheSizeThatItStates) {
    open(samplePath);
    openExportDialog();
    QTest::keyClick(named<QComboBox>("Part"), Qt::Key_Down);
    awaitPreview();
    const QSize size = canvas().viewport()->size();
    EXPECT_THAT(visibleText(),
                HasSubstr(QString("%L1 × %L2 pixels").arg(size.width()).arg(size.height()).toStdString()));
    clickButton("Copy");
    await([] { return !QGuiApplication::clipboard()->image().isNull(); });
    EXPECT_EQ(QGuiApplication::clipboard()->image().size(), size);
}

}  // namespace
}  // namespace netloupe::test
