#include "app/files/atomic_file.h"

#include "app/files/output_buffer.h"
#include "core/model/errors.h"
#include "core/model/file_source.h"
#include "core/platform/replacement_file.h"
#include "core/text/display_text.h"

namespace netloupe {

void writeAtomically(const std::string& path, const std::function<void(std::ostream&)>& write) {
    const auto failure = [&](const std::string& reason) {
        return Error("cannot write " + printable(path) + ": " + reason);
    };
    try {
        requireWorkingFolder(path);
    } catch (const Error& error) {
        throw failure(error.what());
    }
    try {
        ReplacementFile file(path);
        OutputBuffer buffer([&](std::span<const std::byte> bytes) { file.append(bytes); });
        std::ostream out(&buffer);
        write(out);
        if (buffer.pubsync() != 0) {
            throw std::system_error(buffer.failure());
        }
        file.commit();
    } catch (const std::system_error& error) {
        throw failure(error.code().message());
    }
}

}  // namespace netloupe
