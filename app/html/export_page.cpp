#include "app/html/export_page.h"

#include "app/files/atomic_file.h"
#include "app/html/comparison_tables.h"
#include "app/html/document.h"
#include "core/text/plain_text.h"

namespace netloupe::html {
namespace {

Json storeOf(const Json& record) {
    RecordStore store;
    store.add(record);
    return store.finish();
}

/// `stores` has those of the sides, whose writers are finished.
void savePage(const std::string& path, const std::string& title, Json stores, std::span<SideWriter* const> sides,
              const Options& options) {
    Json header = lookToJson();
    header["theme"] = options.theme != nullptr ? Json(options.theme->isDark ? 1 : 0) : Json();
    header["hasStatistics"] = options.scansWeights;
    for (const SideWriter* side : sides) {
        header["sides"].push_back(side->header());
    }
    stores["header"] = storeOf(header);
    writeAtomically(path, [&](std::ostream& out) {
        writeDocument(out, title, stores);
        options.progress.throwIfCancelled();
    });
}

}  // namespace

bool isPagePath(const std::string& path) {
    return lowerCase(path).ends_with(".html");
}

std::string exportPage(const Content& content, const std::string& path, const SceneMaker& maker,
                       const Options& options) {
    SideWriter side(content, {}, maker, options);
    side.writeViews(options.progress.part(0, 0.4));
    Json stores;
    stores["sides"].push_back(side.finishStores(options.progress.part(0.4, 1)));
    savePage(path, content.findings->model->fileName, std::move(stores), std::array{&side}, options);
    return side.shortfall();
}

std::array<std::string, 2> exportComparison(const std::array<Content, 2>& contents, const ComparisonResults& results,
                                            const std::string& path, const SceneMaker& maker, const Options& options) {
    SideWriter first(contents[0], comparisonColourings(results, 0), maker, options);
    SideWriter second(contents[1], comparisonColourings(results, 1), maker, options);
    const SidePair sides{&first, &second};
    first.writeViews(options.progress.part(0, 0.2));
    second.writeViews(options.progress.part(0.2, 0.4));

    Json stores{{"comparison", storeOf(comparisonToJson(results, sides))}};
    stores["sides"].push_back(first.finishStores(options.progress.part(0.4, 0.7)));
    stores["sides"].push_back(second.finishStores(options.progress.part(0.7, 1)));
    for (const std::size_t side : {0, 1}) {
        stores["sides"][side]["partners"] = storeOf(partnersToJson(results, sides, side));
    }
    const std::string title = contents[0].findings->model->fileName + " and " + contents[1].findings->model->fileName;
    savePage(path, title, std::move(stores), sides, options);
    return {first.shortfall(), second.shortfall()};
}

}  // namespace netloupe::html
