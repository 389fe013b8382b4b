#include "app/hdf5_worker/parent_driver.h"

#include "app/hdf5_worker/handle.h"
#include "formats/hdf5/requests.h"

namespace netloupe::hdf5 {
namespace {

const Socket* parentSocket = nullptr;
std::uint64_t fileSize = 0;
haddr_t endOfAddresses = 0;

/// Whatever name an external link gives, this is the only file there is.
H5FD_t* openFile(const char* /*name*/, unsigned /*flags*/, hid_t /*access*/, haddr_t /*largest*/) {
    return new H5FD_t{};
}

herr_t closeFile(H5FD_t* file) {
    delete file;
    return 0;
}

herr_t readFromParent(H5FD_t* /*file*/, H5FD_mem_t /*kind*/, hid_t /*transfer*/, haddr_t offset, std::size_t size,
                      void* out) {
    const Request request{Request::Read, offset, size};
    const bool hasRead = size <= mostBytesAtOnce && parentSocket->send(std::as_bytes(std::span(&request, 1)), {}) &&
                         parentSocket->receive({static_cast<std::byte*>(out), size}, {});
    return hasRead ? 0 : -1;
}

}  // namespace

hid_t openParentsFile(const Socket& parent, std::uint64_t size) {
    parentSocket = &parent;
    fileSize = size;
    H5FD_class_t driver{};
#if H5_VERSION_GE(1, 13, 2)
    constexpr int firstNumberForTesting = 256;
    driver.version = H5FD_CLASS_VERSION;
    driver.value = firstNumberForTesting;
#endif
    driver.name = "parent";
    driver.maxaddr = INT64_MAX;
    driver.fc_degree = H5F_CLOSE_WEAK;
    driver.open = openFile;
    driver.close = closeFile;
    driver.read = readFromParent;
    driver.write = [](H5FD_t*, H5FD_mem_t, hid_t, haddr_t, std::size_t, const void*) -> herr_t { return -1; };
    driver.get_eof = [](const H5FD_t*, H5FD_mem_t) -> haddr_t { return fileSize; };
    driver.get_eoa = [](const H5FD_t*, H5FD_mem_t) { return endOfAddresses; };
    driver.set_eoa = [](H5FD_t*, H5FD_mem_t, haddr_t end) -> herr_t {
        endOfAddresses = end;
        return 0;
    };
    const Handle access(H5Pcreate(H5P_FILE_ACCESS));
    H5Pset_driver(*access, H5FDregister(&driver), nullptr);
    return H5Fopen("model", H5F_ACC_RDONLY, *access);
}

}  // namespace netloupe::hdf5
