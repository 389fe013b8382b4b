#include "app/widgets/job.h"

#include <QCoreApplication>
#include <QThreadPool>

#include "core/model/errors.h"

namespace netloupe {
namespace {

QThreadPool& threads() {
    static QThreadPool pool;
    // More than there are cores, so that a long scan never holds up a panel.
    pool.setMaxThreadCount(64);
    return pool;
}

/// Jobs are cancelled on the GUI thread too, so one that is not stopped here still exists.
void deliver(const std::stop_token& stop, std::function<void()> callback) {
    const auto deliverIfWanted = [stop, callback = std::move(callback)] {
        if (!stop.stop_requested()) {
            callback();
        }
    };
    QMetaObject::invokeMethod(QCoreApplication::instance(), deliverIfWanted, Qt::QueuedConnection);
}

}  // namespace

void Job::launch(std::function<Callback(const Watch&)> work) {
    cancel();
    stop_ = std::stop_source();
    const std::stop_token stop = stop_.get_token();
    auto progress = [this, stop, reported = 0.0](double share) mutable {
        if (std::abs(share - reported) >= 0.005) {
            reported = share;
            deliver(stop, [this, share] { onProgress ? onProgress(share) : void(); });
        }
    };
    threads().start([this, work = std::move(work), watch = Watch{stop, progress}] {
        Callback finish;
        try {
            throwIfCancelled(watch.stop);
            finish = work(watch);
        } catch (const std::exception& error) {
            const bool outOfMemory = dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
            finish = [this, message = QString(outOfMemory ? "there is not enough memory" : error.what())] {
                onFailure ? onFailure(message) : void();
            };
        }
        deliver(watch.stop, [this, finish] {
            cancel();
            finish();
        });
    });
}

void Job::cancel() {
    stop_.request_stop();
    stop_ = std::stop_source(std::nostopstate);
}

void Job::drainAll() {
    threads().waitForDone();
}

}  // namespace netloupe
