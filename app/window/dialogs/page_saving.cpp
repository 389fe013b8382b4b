#include "app/window/dialogs/page_saving.h"

#include "app/files/overwrite_guard.h"
#include "app/html/export_page.h"
#include "app/window/navigation/explorer.h"
#include "app/window/widgets/saving.h"

namespace netloupe {
namespace {

constexpr const char* pageFilter = "HTML (*.html)";

html::Content completed(html::Content content, const Progress& progress) {
    if (!content.findings->isComplete()) {
        content.findings = analyse(content.findings->model, {}, {}, {progress.stop, {}});
    }
    return content;
}

html::Options withProgress(html::Options options, const Progress& progress) {
    options.progress = progress;
    return options;
}

}  // namespace

html::Content pageContentOf(const Explorer& explorer) {
    return {explorer.findings(), explorer.canvas().scene(), explorer.attachments(), explorer.canvas().tinter()};
}

void askAndSavePage(QWidget* parent, const html::Content& content, const std::shared_ptr<const SceneMaker>& maker,
                    const html::Options& options) {
    const auto write = [=](const std::string& path, const Progress& progress) {
        html::exportPage(completed(content, progress), path, *maker, withProgress(options, progress));
    };
    const ModelPtr& model = content.findings->model;
    askAndSave(parent, {QObject::tr("Export Page"), pageFilter, fileStemOf(*model), model, write});
}

void askAndSaveComparison(QWidget* parent, const std::array<html::Content, 2>& contents,
                          const ComparisonResultsPtr& results, const std::shared_ptr<const SceneMaker>& maker,
                          const html::Options& options) {
    const std::array models{contents[0].findings->model, contents[1].findings->model};
    const auto write = [=](const std::string& path, const Progress& progress) {
        refuseToOverwrite(*models[1], path);
        html::exportComparison({completed(contents[0], progress), completed(contents[1], progress)}, *results, path,
                               *maker, withProgress(options, progress));
    };
    const QString name = fileStemOf(*models[0]) + "-and-" + fileStemOf(*models[1]);
    askAndSave(parent, {QObject::tr("Export Comparison"), pageFilter, name, models[0], write});
}

}  // namespace netloupe
