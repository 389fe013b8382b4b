#include "app/window/dialogs/export_dialog.h"

#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QGuiApplication>
#include <QPushButton>
#include <cmath>

#include "app/render/legend.h"
#include "app/render/qt_types.h"
#include "app/render/scene_maker.h"
#include "app/window/navigation/explorer.h"
#include "app/window/widgets/dialogs.h"
#include "app/window/widgets/plain_label.h"
#include "app/window/widgets/saving.h"

namespace netloupe {
namespace {

constexpr int previewSide = 420;

struct PictureShape {
    const char* label;
    std::optional<Aspect> aspect;
};

const std::array pictureShapes{
    PictureShape{QT_TRANSLATE_NOOP("netloupe::ExportDialog", "As drawn"), std::nullopt},
    PictureShape{"16:9", Aspect::of(16, 9)},
    PictureShape{"4:3", Aspect::of(4, 3)},
    PictureShape{QT_TRANSLATE_NOOP("netloupe::ExportDialog", "A4 portrait"), Aspect::of(210, 297)},
    PictureShape{QT_TRANSLATE_NOOP("netloupe::ExportDialog", "A4 landscape"), Aspect::of(297, 210)},
    PictureShape{"1:1", Aspect::of(1, 1)}};

}  // namespace

ExportDialog::ExportDialog(const Explorer& explorer, const std::vector<NodeSet>& sets, QWidget* parent)
    : QDialog(parent),
      whole_(explorer.canvas().scene()),

      maker_(explorer.maker()),
      content_(pageContentOf(explorer)),
      part_(new QComboBox),
      kind_(new QComboBox),
      shape_(new QComboBox),
      theme_(new QComboBox),
      scale_(new QDoubleSpinBox),
      transparent_(new QCheckBox(tr("T&ransparent background"))),
      statistics_(new QCheckBox(tr("Statistics of the &weights"))),
      preview_(plainLabel({}, "preview")),
      size_(plainLabel({}, "faint")) {
    setWindowTitle(tr("Export Picture"));
    setAttribute(Qt::WA_DeleteOnClose);
    addParts(explorer.canvas().visibleArea(), sets);
    kind_->addItems({"SVG", "PNG", "PDF", "DOT", "HTML"});
    statistics_->setChecked(true);
    statistics_->setToolTip(tr("Reads all the weights. They are not put into the page themselves."));
    std::ranges::for_each(pictureShapes, [&](const PictureShape& shape) { shape_->addItem(tr(shape.label)); });
    shape_->setToolTip(tr("Wraps a long graph into columns that fill this shape"));
    theme_->addItems({tr("Light"), tr("Dark")});
    theme_->setCurrentIndex(explorer.canvas().paintOptions().theme->isDark ? 1 : 0);
    scale_->setDecimals(3);
    scale_->setRange(0.001, 16);
    scale_->setSingleStep(0.5);
    scale_->setValue(1);
    preview_->setFixedSize(previewSide, previewSide);
    preview_->setAlignment(Qt::AlignCenter);
    preview_->setAccessibleName(tr("Preview"));
    size_->setWordWrap(true);
    size_->setMinimumSize(260, 100);
    size_->setAlignment(Qt::AlignTop);

    auto* form = new QFormLayout;
    for (const auto& [label, field] : std::initializer_list<std::pair<QString, QWidget*>>{{tr("&Part"), part_},
                                                                                          {tr("&Kind"), kind_},
                                                                                          {tr("S&hape"), shape_},
                                                                                          {tr("&Theme"), theme_},
                                                                                          {tr("Sc&ale"), scale_}}) {
        field->setAccessibleName(QString(label).remove('&'));
        form->addRow(label, field);
    }
    form->addRow(transparent_);
    form->addRow(statistics_);
    form->addRow(size_);
    const DialogButtons buttons(*this, tr("Close"), tr("Save…"));
    save_ = buttons.main;
    copy_ = buttons.box->addButton(tr("Copy"), QDialogButtonBox::ActionRole);
    auto* layout = new QGridLayout(this);
    layout->setSpacing(16);
    layout->addWidget(preview_, 0, 0);
    layout->addLayout(form, 0, 1);
    layout->addWidget(buttons.box, 1, 0, 1, 2);

    for (const QComboBox* choice : {part_, kind_, shape_, theme_}) {
        connect(choice, &QComboBox::currentIndexChanged, this, &ExportDialog::refresh);
    }
    connect(scale_, &QDoubleSpinBox::valueChanged, this, &ExportDialog::refresh);
    connect(transparent_, &QCheckBox::toggled, this, &ExportDialog::refresh);

    connect(save_, &QPushButton::clicked, this, &ExportDialog::save);
    connect(copy_, &QPushButton::clicked, this, &ExportDialog::copy);
    previewJob_.onFailure = copyJob_.onFailure = [this](const QString& explanation) { size_->setText(explanation); };
    refresh();
}

void ExportDialog::addParts(const Rect& visible, const std::vector<NodeSet>& sets) {
    const auto add = [&](const QString& label, Part part) {
        part_->addItem(label);
        parts_.push_back(std::move(part));
    };
    add(tr("Whole graph"), {});
    add(tr("Current view"), {visible, {}});
    for (const NodeSet& set : sets) {
        add(set.label, {{}, set.nodes});
    }
}

void ExportDialog::offerComparison(const std::array<const Explorer*, 2>& sides, ComparisonResultsPtr results) {
    compared_ = {pageContentOf(*sides[0]), pageContentOf(*sides[1])};
    results_ = std::move(results);
    parts_.push_back({.isComparison = true});
    part_->addItem(tr("Comparison of both models"));
}

bool ExportDialog::isPage() const {
    return kind_->currentText() == "HTML";
}

ExportOptions ExportDialog::options() const {
    const Theme* theme = theme_->currentIndex() == 1 ? &Theme::dark() : &Theme::light();
    if (isPage()) {
        return {.theme = theme, .tinter = content_.tinter};
    }
    return {.theme = theme,
            .scale = scale_->value(),
            .isTransparent = transparent_->isChecked(),
            .area = parts_[part_->currentIndex()].area,
            .tinter = content_.tinter};
}

/// The current view has the window's shape, and DOT holds no positions.
bool ExportDialog::canWrap() const {
    return !parts_[part_->currentIndex()].area && kind_->currentText() != "DOT" && !isPage();
}

void ExportDialog::refresh() {
    const bool isComparison = parts_[part_->currentIndex()].isComparison;
    if (isComparison) {
        const QSignalBlocker quiet(kind_);
        kind_->setCurrentText("HTML");
    }
    kind_->setEnabled(!isComparison);
    scale_->setEnabled(!isPage());
    transparent_->setEnabled(!isPage());
    statistics_->setEnabled(isPage());
    shape_->setEnabled(canWrap());
    const std::optional<Aspect> aspect = canWrap() ? pictureShapes[shape_->currentIndex()].aspect : std::nullopt;
    save_->setEnabled(false);
    copy_->setEnabled(false);
    const auto work = [maker = maker_, whole = whole_, nodes = parts_[part_->currentIndex()].nodes, chosen = options(),
                       aspect, side = previewSide * devicePixelRatioF()](const Progress& progress) {
        ScenePtr scene = whole;
        if (nodes) {
            scene = maker->make({.model = whole->model,
                                 .graphId = whole->graphId,
                                 .options = whole->options,
                                 .grouping = whole->grouping,
                                 .shown = nodes,
                                 .shapes = whole->shapes,
                                 .detail = whole->layers ? Detail::Layers : Detail::Operators},
                                progress.stop);
        }
        if (aspect) {
            scene = maker->wrap(*scene, *aspect);
        }
        const TintsPtr tints = chosen.tinter ? chosen.tinter(*scene) : nullptr;
        const Rect area = chosen.area.value_or(pictureBounds(*scene, tints.get()));
        ExportOptions small = chosen;
        small.scale = std::min((side - 2) / std::max(area.width, area.height), side / previewSide);
        return std::tuple(scene, area, renderImage(*scene, small));
    };
    previewJob_.start(work, [this](auto result) {
        auto& [scene, area, picture] = result;
        chosen_ = scene;
        picture.setDevicePixelRatio(devicePixelRatioF());
        preview_->setPixmap(QPixmap::fromImage(picture));
        if (isPage()) {
            size_->setText(
                tr("One file that opens offline in any browser, with search, properties and all that can be opened. "
                   "The weights themselves are left out."));
            save_->setEnabled(true);
            return;
        }
        const std::string problem = kind_->currentText() == "PNG" ? pngSizeProblem(area.size(), scale_->value()) : "";
        size_->setText(tr("%L1 × %L2 pixels\n%3")
                           .arg(std::llround(std::ceil(area.width * scale_->value())))
                           .arg(std::llround(std::ceil(area.height * scale_->value())))
                           .arg(toQt(problem)));
        save_->setEnabled(problem.empty());
        copy_->setEnabled(true);
    });
}

void ExportDialog::savePage() {
    const html::Options chosen{.theme = options().theme, .scansWeights = statistics_->isChecked()};
    accept();
    if (parts_[part_->currentIndex()].isComparison) {
        askAndSaveComparison(parentWidget(), compared_, results_, maker_, chosen);
    } else {
        content_.start = chosen_;
        askAndSavePage(parentWidget(), content_, maker_, chosen);
    }
}

void ExportDialog::save() {
    if (isPage()) {
        savePage();
        return;
    }
    const auto write = [scene = chosen_, chosen = options()](const std::string& path, const Progress& progress) {
        ExportOptions withProgress = chosen;
        withProgress.progress = progress;
        exportScene(*scene, path, withProgress);
    };
    accept();
    askAndSave(parentWidget(),
               {windowTitle(), QString("%1 (*.%2)").arg(kind_->currentText(), kind_->currentText().toLower()),
                fileStemOf(*whole_->model), whole_->model, write});
}

void ExportDialog::copy() {
    copyJob_.start([scene = chosen_, chosen = options()](const Progress&) { return renderImage(*scene, chosen); },
                   [this](const QImage& picture) {
                       QGuiApplication::clipboard()->setImage(picture);
                       accept();
                   });
}

}  // namespace netloupe
