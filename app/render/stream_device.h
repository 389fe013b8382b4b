#pragma once

#include <QIODevice>
#include <ostream>

namespace netloupe {

/// Lets Qt's writers write to a standard stream. They never hear of a failure: the stream remembers it.
class StreamDevice : public QIODevice {
public:
    explicit StreamDevice(std::ostream& out) : out_(out) { QIODevice::open(WriteOnly | Unbuffered); }

    bool isSequential() const override { return true; }

protected:
    qint64 readData(char* /*bytes*/, qint64 /*count*/) override { return -1; }

    qint64 writeData(const char* bytes, qint64 count) override {
        out_.write(bytes, count);
        return count;
    }

private:
    std::ostream& out_;
};

}  // namespace netloupe
