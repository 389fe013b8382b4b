#include "app/window/dialogs/sizes_dialog.h"

#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>
#include <algorithm>

#include "app/render/qt_types.h"
#include "app/window/widgets/dialogs.h"
#include "app/window/widgets/plain_label.h"
#include "core/analysis/shapes/size_text.h"
#include "core/model/titles.h"
#include "core/text/display_text.h"

namespace netloupe {

SizesDialog::SizesDialog(Document& document, QWidget* parent)
    : QDialog(parent),
      model_(document.findings()->model),
      before_(document.sizes()),
      problem_(plainLabel({}, "warning")) {
    constexpr std::size_t mostFields = 500;
    setWindowTitle(tr("Input Sizes"));
    setAttribute(Qt::WA_DeleteOnClose);
    auto* fields = new QWidget;
    auto* form = new QFormLayout(fields);
    form->setContentsMargins({});
    const auto addField = [&](std::map<std::string, QLineEdit*>& group, const QString& heading, const std::string& name,
                              const std::string& hint, const std::string& text) {
        if (group.size() >= mostFields || group.contains(name)) {
            return;
        }
        if (group.empty()) {
            form->addRow(plainLabel(heading, "faint"));
        }
        auto* field = new QLineEdit(toQt(text));
        group[name] = field;
        field->setAccessibleName(toQt(shortened(name, 40)));
        field->setPlaceholderText(toQt(shortened(hint, 80)));
        form->addRow(plainLabel(field->accessibleName()), field);
        connect(field, &QLineEdit::textChanged, this, &SizesDialog::check);
    };
    std::vector<std::string> symbols = inputSymbols(*model_);
    std::ranges::transform(document.findings()->shapes->openSizes, std::back_inserter(symbols), &OpenSize::name);
    for (const std::string& symbol : symbols) {
        addField(symbols_, tr("Named dimensions"), symbol, "any",
                 before_.symbols.contains(symbol) ? std::to_string(before_.symbols.at(symbol)) : "");
    }
    for (const Place& input : modelInputs(*model_)) {
        const std::string name = valueTitle((*model_)[input.graph], input.value);
        const std::optional<Shape>& stored = (*model_)[input.graph][input.value].type->shape;
        const std::string given = before_.inputs.contains(name) ? shapeText(before_.inputs.at(name)) : "";
        addField(inputs_, tr("Whole shapes, such as 1x3x224x224"), name, stored ? shapeText(*stored) : "unknown",
                 given);
    }
    if (inputs_.empty()) {
        form->addRow(plainLabel(tr("This model has no inputs."), "faint"));
    }
    auto* scroller = new QScrollArea;
    scroller->setWidget(fields);
    scroller->setWidgetResizable(true);
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setFocusPolicy(Qt::NoFocus);
    scroller->setMinimumSize(440, std::min(fields->sizeHint().height() + 2, 480));
    problem_->setWordWrap(true);

    const DialogButtons buttons(*this, tr("Cancel"), tr("Apply"));
    accept_ = buttons.main;
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(scroller, 1);
    layout->addWidget(problem_);
    layout->addWidget(buttons.box);
    accept_->setDefault(true);

    connect(buttons.box, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(this, &QDialog::accepted, &document, [this, &document] { document.setSizes(entered()); });
}

InputSizes SizesDialog::entered() const {
    InputSizes sizes = before_;
    const auto read = [](const std::map<std::string, QLineEdit*>& fields, auto& values, auto parse) {
        for (const auto& [name, field] : fields) {
            values.erase(name);
            if (const std::string text = field->text().trimmed().toStdString(); !text.empty()) {
                values[name] = parse(text);
            }
        }
    };
    read(symbols_, sizes.symbols, parseSize);
    read(inputs_, sizes.inputs, parseShape);
    return sizes;
}

void SizesDialog::check() {
    try {
        InputSizes sizes = entered();
        // What an earlier version of the file had is no mistake of the user's.
        std::erase_if(sizes.inputs, [&](const auto& entry) { return !inputs_.contains(entry.first); });
        sizes.symbols.clear();
        checkSizes(*model_, sizes);
        problem_->clear();
    } catch (const Error& error) {
        problem_->setText(toQt(error.what()));
    }
    accept_->setEnabled(problem_->text().isEmpty());
}

}  // namespace netloupe
