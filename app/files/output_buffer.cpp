#include "app/files/output_buffer.h"

namespace netloupe {

OutputBuffer::OutputBuffer(Append append) : append_(std::move(append)), pending_(std::size_t{1} << 16U) {
    startAgain();
}

int OutputBuffer::sync() {
    try {
        if (!failure_) {
            append_(std::as_bytes(std::span(pbase(), pptr())));
        }
    } catch (const std::system_error& error) {
        failure_ = error.code();
    } catch (const std::bad_alloc&) {
        failure_ = std::make_error_code(std::errc::not_enough_memory);
    }
    startAgain();
    return failure_ ? -1 : 0;
}

OutputBuffer::int_type OutputBuffer::overflow(int_type character) {
    if (sync() != 0) {
        return traits_type::eof();
    }
    return character == traits_type::eof() ? 0 : sputc(traits_type::to_char_type(character));
}

}  // namespace netloupe
