#include "app/window/tensors/reading_selector.h"

#include <QCheckBox>
#include <QComboBox>
#include <QHBoxLayout>

#include <fmt/format.h>

#include "app/render/qt_types.h"
#include "app/window/widgets/escaping.h"
#include "core/analysis/weights/reading_text.h"
#include "core/analysis/weights/weight_finder.h"
#include "core/text/display_text.h"

namespace netloupe {

namespace {

TensorPtr valuesOrProblem(const LogicalWeight& weight) {
    if (weight.problem.empty()) {
        return weight.inStoredOrder;
    }
    const auto lacking = std::make_shared<Tensor>(*weight.inStoredOrder);
    lacking->setProblem(DataState::Unsupported, weight.problem);
    return lacking;
}

}  // namespace

ReadingSelector::ReadingSelector(QWidget* parent) : QWidget(parent), decode_(new QCheckBox), list_(new QComboBox) {
    list_->setAccessibleName(tr("Reading"));
    list_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(decode_);
    layout->addWidget(list_);
    hide();

    connect(decode_, &QCheckBox::clicked, this, &ReadingSelector::changed);
    connect(list_, &QComboBox::activated, this, [this] {
        decode_->setChecked(true);
        emit changed();
    });
}

void ReadingSelector::setSubject(const NamedTensor& subject, const ModelPtr& model) {
    stored_ = subject.tensor;
    choices_.clear();
    hide();
    const auto work = [model, stored = stored_](const Progress& progress) {
        std::vector<Choice> choices;
        for (const Reading& reading : WeightFinder(*model, progress.stop).readingsOf(*stored)) {
            const bool isOnlyPacked =
                !reading.weight.quantization && kindOf(stored->dtype.element) == ElementKind::Float;
            choices.push_back(
                {formulaOf(reading.weight), usersText(*model, reading), isOnlyPacked, valuesOrProblem(reading.weight)});
        }
        return choices;
    };
    job_.start(work,
               [this, wanted = subject.reading](std::vector<Choice> choices) { offer(std::move(choices), wanted); });
}

void ReadingSelector::offer(std::vector<Choice> choices, std::size_t wanted) {
    choices_ = std::move(choices);
    if (choices_.empty()) {
        return;
    }
    list_->clear();
    for (const Choice& choice : choices_) {
        list_->addItem(toQt(fmt::format("{} of {}: {}, for {}", list_->count() + 1, choices_.size(),
                                        shortened(choice.formula, 44), shortened(choice.users, 30))));
    }
    if (wanted >= 1 && wanted <= choices_.size()) {
        list_->setCurrentIndex(static_cast<int>(wanted) - 1);
        decode_->setChecked(true);
    }
    list_->setVisible(choices_.size() > 1);
    decode_->setText(choices_[0].isOnlyPacked ? tr("Unpack") : tr("Dequantise"));
    decode_->setToolTip(choices_.size() == 1 ? plainTooltip(toQt(choices_[0].formula)) : QString());
    show();
    if (decode_->isChecked()) {
        emit changed();
    }
}

TensorPtr ReadingSelector::chosen() const {
    return decode_->isChecked() && !choices_.empty() ? choices_[list_->currentIndex()].values : stored_;
}

}  // namespace netloupe
