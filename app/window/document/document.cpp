#include "app/window/document/document.h"

#include "app/render/heat.h"
#include "app/render/qt_paths.h"
#include "app/render/qt_types.h"
#include "app/window/document/early_reading.h"
#include "core/model/file_source.h"
#include "core/text/file_titles.h"
#include "formats/profile/runtime_trace.h"

namespace netloupe {

Document::Document(OpenRequest request, QObject* parent)
    : QObject(parent), request_(std::move(request)), sizes_(request_.sizes), overlays_(new Overlays(this)) {
    connect(overlays_, &Overlays::changed, this, &Document::overlaysChanged);
    readJob_.onProgress = [this](double share) { emit readingProgressed(share); };
    readJob_.onFailure = [this](const QString& explanation) { emit readingFailed(explanation); };
    analysisJob_.onFailure = [this](const QString& explanation) { emit analysisFailed(explanation); };
    analysisDelay_.setSingleShot(true);
    analysisDelay_.callOnTimeout(this, &Document::analyseIfNeeded);
    connect(&watcher_, &ChangeWatcher::changed, this, &Document::read);
    read();
}

QString Document::fileName() const {
    return toQt(fileTitle(pathFromQt(absoluteQtPath(request_.path))));
}

Tinter Document::tinter() const {
    if (heat_) {
        return heatOf(findings_, *heat_);
    }
    return overlays_->colouring() ? overlays_->tinter() : marks_;
}

void Document::read() {
    startReading(model());
}

void Document::readWhatIsThere() {
    startReading(nullptr);
}

void Document::startReading(ModelPtr earlier) {
    const EarlierVersion version{std::move(earlier), watcher_.paths(), sizes_};
    std::shared_ptr<EarlyReading> early = std::move(request_.earlyReading);
    const auto work = [request = request_, version, early, isLater = hasBeenShown_](const Progress& progress) {
        if (early) {
            return early->finish(progress);
        }
        return isLater ? readLaterVersion(request, version, progress) : readFirstVersion(request, progress);
    };
    readJob_.start(work, [this](ModelReading reading) { take(std::move(reading)); });
    emit readingStarted();
}

void Document::take(ModelReading reading) {
    watcher_.watch(std::move(reading.stamps),
                   reading.findings ? reading.findings->model->path : pathFromQt(request_.path));
    choices_ = std::move(reading.choices);
    isUnfinished_ = reading.isUnfinished;
    if (!reading.findings) {
        emit readingFailed(toQt(reading.problem));
        return;
    }
    analysisJob_.cancel();
    profileJob_.cancel();
    // Times that were measured on another version of the model would mislead.
    profile_.reset();
    if (heat_ == Measure::Time) {
        heat_.reset();
    }
    findings_ = std::move(reading.findings);
    // A folder may gain other models, and this one is the one to read again.
    request_.path = pathToQt(findings_->model->path);
    overlays_->setFindings(findings_);
    if (hasBeenShown_) {
        analyseIfNeeded();
        emit reloaded();
    } else {
        emit opened(reading.start);
    }
}

void Document::noteFirstPicture() {
    hasBeenShown_ = true;
    // A tab in the background is not painted.
    constexpr std::chrono::milliseconds longestWait(100);
    analysisDelay_.start(longestWait);
    if (!request_.profile.isEmpty()) {
        loadProfile(request_.profile);
    }
    for (const auto& [topic, path] : {std::pair(Topic::Support, request_.supported),
                                      {Topic::NodeData, request_.nodeData},
                                      {Topic::Recording, request_.recording}}) {
        if (!path.isEmpty()) {
            overlays_->load(topic, path);
        }
    }
}

void Document::notePainted() {
    if (analysisDelay_.isActive()) {
        analysisDelay_.start(0);
    }
}

void Document::setSizes(InputSizes sizes) {
    sizes_ = std::move(sizes);
    analyseAgain();
}

void Document::loadProfile(const QString& path) {
    profileJob_.onFailure = [this, path](const QString& explanation) { emit profileFailed(path, explanation); };
    profileJob_.start(
        [model = model(), file = pathFromQt(path)](const Progress& progress) {
            return std::make_shared<const Profile>(readProfile(ByteRange(openFile(file)), *model, progress));
        },
        [this](std::shared_ptr<const Profile> profile) {
            profile_ = std::move(profile);
            heat_ = Measure::Time;
            analyseAgain();
        });
}

void Document::setHeat(std::optional<Measure> measure) {
    heat_ = measure;
    overlays_->setColouring(std::nullopt);
}

void Document::setColouring(Topic topic) {
    heat_.reset();
    overlays_->setColouring(topic);
}

void Document::setMarks(Tinter marks) {
    marks_ = std::move(marks);
    emit overlaysChanged();
}

void Document::analyseIfNeeded() {
    if (!findings_->isComplete() || findings_->shapes->sizes != sizes_) {
        analyseAgain();
    }
}

void Document::analyseAgain() {
    analysisDelay_.stop();
    const auto work = [model = model(), sizes = sizes_, profile = profile_](const Progress& progress) {
        return analyse(model, sizes, profile, progress);
    };
    analysisJob_.start(work, [this](FindingsPtr findings) {
        findings_ = std::move(findings);
        overlays_->setFindings(findings_);
        emit overlaysChanged();
    });
}

}  // namespace netloupe
