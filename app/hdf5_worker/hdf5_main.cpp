// The program in which the HDF5 library runs. It lists one file, whose bytes its parent sends.

#include <cstdlib>

#include "app/hdf5_worker/listing.h"
#include "app/hdf5_worker/parent_driver.h"
#include "core/platform/process_limits.h"
#include "formats/hdf5/requests.h"

namespace {

/// The innermost cause, such as "truncated file".
std::string lastFailure() {
    std::string cause = "its structure is damaged";
    const auto keepFirst = [](unsigned depth, const H5E_error2_t* error, void* text) -> herr_t {
        if (depth == 0 && error->desc != nullptr) {
            *static_cast<std::string*>(text) = error->desc;
        }
        return 0;
    };
    H5Ewalk2(H5E_DEFAULT, H5E_WALK_UPWARD, keepFirst, &cause);
    return "the HDF5 library says: " + cause;
}

void serve() {
    using namespace netloupe;
    const Socket parent = Socket::toParent();
    std::uint64_t size = 0;
    if (!parent.receive(std::as_writable_bytes(std::span(&size, 1)), {})) {
        return;
    }
    H5PLset_loading_state(0);
    const hid_t file = hdf5::openParentsFile(parent, size);
    nlohmann::json listing{{"objects", file >= 0 ? hdf5::listObjects(file) : nlohmann::json()}};
    if (listing["objects"].is_null()) {
        listing["error"] = lastFailure();
    }
    const std::vector<std::uint8_t> bytes = nlohmann::json::to_cbor(listing);
    const hdf5::Request last{hdf5::Request::Listing, 0, bytes.size()};
    parent.send(std::as_bytes(std::span(&last, 1)), {});
    parent.send(std::as_bytes(std::span(bytes)), {});
}

}  // namespace

int main() {
    constexpr std::uint64_t mostBytes = std::uint64_t{2} << 30U;
    constexpr unsigned mostSeconds = 60;
    netloupe::platform::limitOwnProcess(mostBytes, mostSeconds);
    try {
        serve();
    } catch (...) {
        return EXIT_FAILURE;
    }
    std::_Exit(EXIT_SUCCESS);
}
