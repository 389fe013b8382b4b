#include "app/window/dialogs/extract_dialog.h"

#include <QComboBox>
#include <QFormLayout>
#include <QPlainTextEdit>
#include <QPushButton>
#include <sstream>

#include "app/files/part_file.h"
#include "app/render/qt_types.h"
#include "app/reports/part_text.h"
#include "app/window/navigation/explorer.h"
#include "app/window/widgets/dialogs.h"
#include "app/window/widgets/plain_label.h"
#include "app/window/widgets/saving.h"
#include "core/analysis/lookup.h"
#include "formats/registry.h"

namespace netloupe {
namespace {

std::vector<ValueId> valuesListedIn(const QString& lines, const Model& model, GraphId graph) {
    std::vector<ValueId> values;
    for (const QString& line : lines.split('\n', Qt::SkipEmptyParts)) {
        values.push_back(lookUpValue(model, graph, line.toStdString()).value);
    }
    return values;
}

}  // namespace

ExtractDialog::ExtractDialog(const Explorer& explorer, const std::vector<NodeSet>& sets, QWidget* parent)
    : QDialog(parent),
      findings_(explorer.findings()),
      graph_(explorer.scene()->graphId),

      sets_(sets),
      choice_(new QComboBox),
      from_(new QPlainTextEdit),
      to_(new QPlainTextEdit),
      newNames_(new QPlainTextEdit),
      summary_(plainLabel({}, "faint")) {
    setWindowTitle(tr("Extract a Part"));
    setAttribute(Qt::WA_DeleteOnClose);
    for (const NodeSet& set : sets_) {
        choice_->addItem(set.label);
    }
    choice_->addItem(tr("Between values"));
    choice_->setAccessibleName(tr("Part"));
    auto* form = new QFormLayout(this);
    form->addRow(tr("&Part"), choice_);
    for (const auto& [label, field, hint] :
         {std::tuple(tr("&From"), from_, tr("One value on each line; by default the graph's inputs")),
          {tr("&To"), to_, tr("One value on each line; by default the graph's outputs")},
          {tr("&Rename"), newNames_, tr("One input or output on each line, as OLD=NEW")}}) {
        field->setAccessibleName(QString(label).remove('&'));
        field->setPlaceholderText(hint);
        field->setTabChangesFocus(true);
        field->setFixedHeight(4 * fontMetrics().height());
        form->addRow(label, field);
        connect(field, &QPlainTextEdit::textChanged, this, &ExtractDialog::refresh);
    }
    summary_->setWordWrap(true);
    summary_->setMinimumSize(520, 12 * fontMetrics().height());
    summary_->setAlignment(Qt::AlignTop);
    form->addRow(summary_);
    const DialogButtons buttons(*this, tr("Close"), tr("Save…"));
    save_ = buttons.main;
    form->addRow(buttons.box);
    connect(choice_, &QComboBox::currentIndexChanged, this, &ExtractDialog::refresh);

    connect(save_, &QPushButton::clicked, this, &ExtractDialog::save);
    job_.onFailure = [this](const QString& explanation) { summary_->setText(explanation); };
    refresh();
}

void ExtractDialog::refresh() {
    const bool isBetween = choice_->currentIndex() == std::ssize(sets_);
    for (QWidget* field : {from_, to_}) {
        field->setVisible(isBetween);
        static_cast<QFormLayout*>(layout())->labelForField(field)->setVisible(isBetween);
    }
    save_->setEnabled(false);
    const auto work = [findings = findings_, graph = graph_,
                       nodes = isBetween ? nullptr : sets_[choice_->currentIndex()].nodes, from = from_->toPlainText(),
                       to = to_->toPlainText(), newNames = newNames_->toPlainText()](const Progress&) {
        constexpr std::size_t mostListed = 4;
        const Model& model = *findings->model;
        Part part =
            nodes ? partOf(model, graph, *nodes)
                  : partBetween(model, graph, valuesListedIn(from, model, graph), valuesListedIn(to, model, graph));
        for (const QString& line : newNames.split('\n', Qt::SkipEmptyParts)) {
            renameInPart(part, model[graph], line.toStdString());
        }
        std::ostringstream description;
        writePartText(description, *findings, part, mostListed);
        return std::pair(part, description.str());
    };
    job_.start(work, [this](const auto& result) {
        chosen_ = result.first;
        summary_->setText(toQt(result.second));
        save_->setEnabled(true);
    });
}

void ExtractDialog::save() {
    const auto warnings = std::make_shared<QStringList>();
    const auto write = [findings = findings_, part = chosen_, warnings](const std::string& path,
                                                                        const Progress& progress) {
        for (const std::string& warning : savePart(*findings, part, path, progress)) {
            warnings->append(toQt(warning));
        }
    };
    const auto report = [view = parentWidget(), title = windowTitle(), warnings] {
        if (!warnings->isEmpty()) {
            showProblem(view, title, tr("The part is saved, but %1.").arg(warnings->mid(0, 5).join("; ")));
        }
    };
    const QString filter = toQt(extractionFor(*findings_->model).fileType.filter());
    accept();
    askAndSave(parentWidget(),
               {windowTitle(), filter, fileStemOf(*findings_->model) + "-part", findings_->model, write, report});
}

}  // namespace netloupe
