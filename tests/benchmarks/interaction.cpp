// Measures panning, zooming, searching, opening groups and inferring shapes in the real window, for the model that is
// its argument. After --search or --scan it only searches, or does what Scan All does, and opens no window.

#include <QApplication>
#include <QElapsedTimer>
#include <QWindow>
#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/format.h>

#include "app/cli/qt_application.h"
#include "app/window/main_window.h"
#include "core/analysis/search.h"
#include "core/analysis/weight_list.h"
#include "formats/loader.h"

namespace netloupe {
namespace {

double millisecondsOf(const std::function<void()>& work) {
    QElapsedTimer timer;
    timer.start();
    work();
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

double percentile95(std::vector<double> times) {
    std::ranges::sort(times);
    return times[(times.size() * 95 + 99) / 100 - 1];
}

void report(const std::string& work, std::vector<double> times) {
    std::ranges::sort(times);
    fmt::print("| {} | {:.1f} | {:.1f} | {:.1f} |\n", work, times[times.size() / 2], percentile95(times), times.back());
}

void settle(const ModelView& view) {
    while (!view.isSettled()) {
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
    view.canvas().viewport()->repaint();
}

void measureFrames(Canvas& canvas, const std::string& name) {
    const ScenePtr scene = canvas.scene();
    const double furthest = Viewport::fitting(scene->bounds(), canvas.viewSize()).zoom;
    std::vector<double> all;
    std::vector<double> slowest;
    double slowestZoom = 0;
    for (int level = 0; 4 * std::pow(0.7, level) >= furthest * 0.7; ++level) {
        const double zoom = 4 * std::pow(0.7, level);
        std::vector<double> times;
        for (std::size_t frame = 0; frame < 40; ++frame) {
            const Point centre = scene->boxes[scene->boxes.size() * frame / 40].rect.centre();
            // Every other frame has a zoom of its own, as while pinching.
            canvas.setView(Viewport::centredOn(centre, canvas.viewSize(),
                                               zoom / (frame % 2 == 0 ? 1 : 1 + static_cast<double>(frame) / 100)));
            times.push_back(millisecondsOf([&] { canvas.viewport()->repaint(); }));
        }
        all.insert(all.end(), times.begin(), times.end());
        if (slowest.empty() || percentile95(times) > percentile95(slowest)) {
            slowest = times;
            slowestZoom = zoom;
        }
    }
    report(name + ": frames at all zooms", all);
    report(fmt::format("{}: frames at the slowest zoom, {:.3g}%", name, 100 * slowestZoom), slowest);
}

void measureGroups(ModelView& view, const std::string& name) {
    view.explorer().setGrouping({Grouping::Auto});
    settle(view);
    std::vector<double> times;
    for (int step = 0; step < 5; ++step) {
        const ScenePtr scene = view.canvas().scene();
        const auto size = [&](const Box& box) {
            return box.kind == BoxKind::Group ? (*scene->groups)[box.group].memberCount : 0;
        };
        const GroupId largest = std::ranges::max(scene->boxes, {}, size).group;
        for (int toggles = 0; toggles < 3 && largest != rootGroup; ++toggles) {
            times.push_back(millisecondsOf([&] {
                view.explorer().toggle(largest);
                settle(view);
            }));
        }
    }
    if (!times.empty()) {
        report(name + ": opening or closing a group", times);
    }
}

void measureSearch(const Model& model, const std::string& name) {
    std::optional<SearchIndex> index;
    report(name + ": indexing, before the first search", {millisecondsOf([&] { index.emplace(model); })});
    std::vector<double> times;
    for (const char* query :
         {"n", "a", "add", "99", "type:relu 1", "@512", "nothing", "shape:1x4", "^v.*7$", "type:^(add|mul)$"}) {
        times.push_back(millisecondsOf([&] { index->find(query, std::string_view(query).ends_with('$')); }));
    }
    report(name + ": a search", times);
}

void measureAnalysis(const ModelPtr& model, const std::string& name) {
    std::vector<double> times(5);
    std::ranges::generate(times, [&] { return millisecondsOf([&] { analyse(model); }); });
    report(name + ": shapes and costs", times);
}

}  // namespace
}  // namespace netloupe

int main(int argc, char** argv) {
    using namespace netloupe;
    if (argc > 2 && std::string_view(argv[1]) == "--search") {
        measureSearch(*loadModel(argv[2]).value(), "the model");
        return 0;
    }
    if (argc > 2 && std::string_view(argv[1]) == "--scan") {
        const ModelPtr model = loadModel(argv[2]).value();
        std::vector<WeightEntry> weights = listWeights(*model);
        scanWeights(*model, weights, {});
        return std::ranges::all_of(weights, [](const WeightEntry& weight) { return weight.statistics.has_value(); })
                   ? 0
                   : 1;
    }
    const auto application = cli::startQt(cli::Screen::Display);
    const auto drain = qScopeGuard(Job::drainAll);
    MainWindow window({.showDetails = false}, false);
    window.resize(1600, 1000);
    window.show();
    ModelView& view =
        *window.open({.path = argc > 1 ? argv[1] : "", .grouping = {Grouping::None}, .detail = Detail::Operators});
    settle(view);
    if (!view.hasGraph()) {
        return 1;
    }
    while (!window.windowHandle()->isExposed()) {
        QApplication::processEvents();
    }
    const std::string name = view.fileName().section('.', 0, 0).toStdString();
    measureFrames(view.canvas(), name);
    measureGroups(view, name);
    measureSearch(*view.model(), name);
    measureAnalysis(view.model(), name);
}
