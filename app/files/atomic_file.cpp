#include "app/files/atomic_file.h"

#include <vector>

#include "core/model/errors.h"
#include "core/platform/replacement_file.h"
#include "core/text/display_text.h"

namespace netloupe {
namespace {

/// It throws nothing while it is written to, since C libraries do some of the writing.
class ReplacementBuffer : public std::streambuf {
public:
    explicit ReplacementBuffer(const std::string& path) : file_(path), pending_(std::size_t{1} << 16U) { startAgain(); }

    /// Throws the first failure.
    void commit() {
        if (sync() != 0) {
            throw std::system_error(failure_);
        }
        file_.commit();
    }

protected:
    int sync() override {
        try {
            if (!failure_) {
                file_.append(std::as_bytes(std::span(pbase(), pptr())));
            }
        } catch (const std::system_error& error) {
            failure_ = error.code();
        }
        startAgain();
        return failure_ ? -1 : 0;
    }

    int_type overflow(int_type character) override {
        if (sync() != 0) {
            return traits_type::eof();
        }
        return character == traits_type::eof() ? 0 : sputc(traits_type::to_char_type(character));
    }

private:
    void startAgain() { setp(pending_.data(), pending_.data() + pending_.size()); }

    ReplacementFile file_;
    std::vector<char> pending_;
    std::error_code failure_;
};

}  // namespace

void writeAtomically(const std::string& path, const std::function<void(std::ostream&)>& write) {
    try {
        ReplacementBuffer buffer(path);
        std::ostream out(&buffer);
        write(out);
        buffer.commit();
    } catch (const std::system_error& error) {
        throw Error("cannot write " + printable(path) + ": " + error.code().message());
    }
}

}  // namespace netloupe
