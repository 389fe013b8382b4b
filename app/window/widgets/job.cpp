#include "app/window/widgets/job.h"

#include <QCoreApplication>
#include <QThreadPool>
#include <deque>
#include <mutex>

#include "core/model/progress.h"

namespace netloupe {
namespace {

QThreadPool& threads() {
    static QThreadPool pool;
    // More than there are cores, so that a long scan never holds up a panel.
    pool.setMaxThreadCount(64);
    return pool;
}

/// Work crosses threads here and not inside Qt, whose locks ThreadSanitizer cannot see.
class TaskQueue {
public:
    void push(std::function<void()> task) {
        const std::scoped_lock lock(mutex_);
        tasks_.push_back(std::move(task));
    }

    void runNext() {
        std::unique_lock lock(mutex_);
        const std::function<void()> task = std::move(tasks_.front());
        tasks_.pop_front();
        lock.unlock();
        task();
    }

private:
    std::mutex mutex_;
    std::deque<std::function<void()>> tasks_;
};

void runInBackground(std::function<void()> task) {
    static TaskQueue waiting;
    waiting.push(std::move(task));
    threads().start([] { waiting.runNext(); });
}

/// Lives on the GUI thread, and runs callbacks there.
class ResultDispatcher : public QObject {
public:
    using QObject::QObject;

    /// Jobs are cancelled on the GUI thread too, so one that is not stopped here still exists.
    void deliver(const std::stop_token& stop, std::function<void()> callback) {
        arrived_.push([stop, callback = std::move(callback)] {
            if (!stop.stop_requested()) {
                callback();
            }
        });
        QCoreApplication::postEvent(this, new QEvent(QEvent::User));
    }

protected:
    void customEvent(QEvent* /*event*/) override { arrived_.runNext(); }

private:
    TaskQueue arrived_;
};

}  // namespace

void Job::launch(std::function<Callback(const Progress&)> work) {
    // It ends with the application, since results that nobody has taken may hold pixmaps.
    static auto* const dispatcher = new ResultDispatcher(QCoreApplication::instance());
    cancel();
    stop_ = std::stop_source();
    const std::stop_token stop = stop_.get_token();
    auto onReport = [this, stop, reported = 0.0](double share) mutable {
        if (std::abs(share - reported) >= 0.005) {
            reported = share;
            dispatcher->deliver(stop, [this, share] { onProgress(share); });
        }
    };
    runInBackground([this, work = std::move(work), progress = Progress{stop, onReport}] {
        Callback finish;
        try {
            throwIfCancelled(progress.stop);
            finish = work(progress);
        } catch (const std::exception& error) {
            const bool outOfMemory = dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
            finish = [this, message = QString(outOfMemory ? "there is not enough memory" : error.what())] {
                onFailure(message);
            };
        }
        dispatcher->deliver(progress.stop, [this, finish] {
            cancel();
            finish();
        });
    });
}

void Job::release(std::shared_ptr<const void> thing) {
    runInBackground([thing = std::move(thing)] {});
}

void Job::cancel() {
    stop_.request_stop();
    stop_ = std::stop_source(std::nostopstate);
}

void Job::deliverResults() {
    QCoreApplication::sendPostedEvents(nullptr, QEvent::User);
}

void Job::drainAll() {
    threads().waitForDone();
}

}  // namespace netloupe
