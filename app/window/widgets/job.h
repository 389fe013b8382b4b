#pragma once

#include <QString>
#include <functional>
#include <memory>
#include <stop_token>

#include "core/model/progress.h"

namespace netloupe {

/// Runs slow work off the GUI thread and hands its result back there. Starting again, cancelling or destroying the
/// job drops whatever is under way, so callbacks may use the job's owner; the work itself must own what it uses.
class Job {
public:
    Job() = default;
    ~Job() { cancel(); }
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;

    std::function<void(double)> onProgress = [](double) {};
    /// Takes the message of whatever the work throws.
    std::function<void(const QString&)> onFailure = [](const QString&) {};

    /// Calls `work(progress)` in the background, and then `done` with its result.
    template <class Work, class Done>
    void start(Work work, Done done) {
        launch([work = std::move(work), done = std::move(done)](const Progress& progress) -> Callback {
            auto result = std::make_shared<decltype(work(progress))>(work(progress));
            return [done, result] { done(std::move(*result)); };
        });
    }
    void cancel();
    bool isRunning() const { return stop_.stop_possible(); }

    /// Hands over the results that have arrived, without waiting for the event loop.
    static void deliverResults();
    /// Waits for cancelled work to unwind. Call it before the application goes.
    static void drainAll();

    /// The same thing, but it is destroyed in the background, since freeing a large model takes a noticeable time.
    template <class Thing>
    static std::shared_ptr<const Thing> freedInBackground(std::shared_ptr<const Thing> thing) {
        const Thing* const address = thing.get();
        return {address, [owner = std::move(thing)](const Thing*) mutable { release(std::move(owner)); }};
    }

private:
    static void release(std::shared_ptr<const void> thing);

    using Callback = std::function<void()>;
    void launch(std::function<Callback(const Progress&)> work);

    std::stop_source stop_{std::nostopstate};
};

}  // namespace netloupe
