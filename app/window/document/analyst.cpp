#include "app/window/document/analyst.h"

#include "core/model/file_source.h"
#include "formats/profile/runtime_trace.h"

namespace netloupe {

Analyst::Analyst(InputSizes sizes, QObject* parent) : QObject(parent), sizes_(std::move(sizes)) {
    job_.onFailure = profileJob_.onFailure = [this](const QString& explanation) { emit failed(explanation); };
}

void Analyst::take(FindingsPtr findings) {
    job_.cancel();
    profileJob_.cancel();
    // Times that were measured on another version of the model would mislead.
    profile_.reset();
    heat_ = heat_ == Measure::Time ? std::nullopt : heat_;
    findings_ = std::move(findings);
    if (!findings_->isComplete() || findings_->shapes->sizes != sizes_) {
        update();
    }
    emit changed();
}

void Analyst::setSizes(InputSizes sizes) {
    sizes_ = std::move(sizes);
    update();
}

void Analyst::loadProfile(const QString& path) {
    profileJob_.start(
        [model = findings_->model, file = path.toStdString()](const Progress& progress) {
            return std::make_shared<const Profile>(readProfile(ByteRange(openFile(file)), *model, progress));
        },
        [this](std::shared_ptr<const Profile> profile) {
            profile_ = std::move(profile);
            heat_ = Measure::Time;
            update();
        });
}

void Analyst::setHeat(std::optional<Measure> measure) {
    heat_ = measure;
    emit changed();
}

void Analyst::update() {
    job_.start([model = findings_->model, sizes = sizes_,
                profile = profile_](const Progress& progress) { return analyse(model, sizes, profile, progress); },
               [this](FindingsPtr findings) {
                   findings_ = std::move(findings);
                   emit changed();
               });
}

}  // namespace netloupe
