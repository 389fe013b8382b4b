#include "formats/hdf5/hdf5_file.h"

#include <nlohmann/json.hpp>

#include "core/model/errors.h"
#include "core/platform/child_process.h"
#include "core/platform/installation.h"
#include "core/tensor/rearranged_data.h"
#include "core/tensor/stored_data.h"
#include "formats/hdf5/chunked_data.h"
#include "formats/hdf5/requests.h"
#include "formats/json/json_attributes.h"

namespace netloupe::hdf5 {
namespace {

JsonValue askWorker(const ByteRange& bytes, const Progress& progress) {
    constexpr std::chrono::seconds timeout{30};
    const std::string path = platform::workerPath("netloupe-hdf5");
    const std::unique_ptr<ChildProcess> worker = ChildProcess::start(path);
    if (!worker) {
        throw Error("the program that reads HDF5 cannot be started: " + path);
    }
    const Socket& socket = worker->socket();
    const WaitLimit limit{WaitLimit::Clock::now() + timeout, progress.stop};
    const std::uint64_t size = bytes.size();
    bool isAlive = socket.send(std::as_bytes(std::span(&size, 1)), limit);
    Request request;
    while (isAlive && socket.receive(std::as_writable_bytes(std::span(&request, 1)), limit) &&
           request.size <= mostBytesAtOnce) {
        std::vector<std::byte> content(request.size);
        if (request.kind == Request::Read) {
            // The library may ask for more than a truncated file has.
            const ByteRange rest = bytes.from(std::min(request.offset, size));
            rest.read(0, std::span(content).first(std::min(request.size, rest.size())));
            isAlive = socket.send(content, limit);
        } else if (socket.receive(content, limit)) {
            return JsonValue::from_cbor(content.begin(), content.end());
        }
    }
    progress.throwIfCancelled();
    throw FormatError(limit.isReached() ? "the HDF5 library did not finish in time"
                                        : "the HDF5 library failed on it, so it is damaged");
}

void attachStored(Tensor& tensor, const JsonValue& entry, const ByteRange& file) {
    if (entry.contains("strings")) {
        tensor.setData(stringData(entry["strings"].get<std::vector<std::string>>()));
    } else if (entry.contains("bytes")) {
        const JsonValue::binary_t& bytes = entry["bytes"].get_binary();
        attachPlainData(tensor, ByteRange::holding({bytes.begin(), bytes.end()}));
    } else if (entry.contains("chunks")) {
        Chunks chunks{integersIn(entry["chunk_shape"]), integersIn(entry["filters"])};
        for (const JsonValue& chunk : entry["chunks"]) {
            const ByteRange bytes = file.slice(integerIn(chunk.at("offset")), integerIn(chunk.at("size")), "a chunk");
            chunks.stored[integersIn(chunk.at("corner"))] = {bytes, chunk.at("skipped").get<std::uint32_t>()};
        }
        attachChunkedData(tensor, std::move(chunks));
    } else {
        attachPlainData(tensor, file.slice(integerIn(entry.at("offset")), integerIn(entry.at("size")), "a dataset"));
    }
    if (entry.value("big_endian", false) && tensor.state == DataState::Present) {
        tensor.setData(byteSwappedData(tensor.dtype.element, tensor.data));
    }
}

Tensor readDataset(const JsonValue& entry, const ByteRange& file) {
    Tensor tensor{.name = entry.at("path").get<std::string>(),
                  .dtype = dataTypeNamed(entry.at("dtype").get<std::string>()),
                  .shape = integersIn(entry.at("shape"))};
    tensor.storedBytes = entry.value("size", std::uint64_t{0});
    try {
        if (entry.contains("problem")) {
            tensor.setProblem(DataState::Unsupported, entry["problem"].get<std::string>());
        } else {
            attachStored(tensor, entry, file);
        }
    } catch (const Error& error) {
        tensor.setProblem(DataState::Missing, error.what());
    }
    return tensor;
}

}  // namespace

const Tensor* File::dataset(const std::string& path) const {
    const auto found = std::ranges::lower_bound(datasets, path, {}, &Tensor::name);
    return found != datasets.end() && found->name == path ? &*found : nullptr;
}

std::vector<std::string> File::texts(const std::string& path, const std::string& name) const {
    const auto owner = attributes.find(path);
    const AttributeValue* value = owner != attributes.end() ? findAttribute(owner->second, name) : nullptr;
    std::vector<std::string> all;
    if (value == nullptr) {
        return all;
    }
    const auto* list = value->as<AttributeList>();
    for (const AttributeValue& item : list != nullptr ? std::span(*list) : std::span(value, 1)) {
        if (const auto* text = item.as<std::string>()) {
            all.push_back(*text);
        }
    }
    return all;
}

bool hasSignature(std::string_view head) {
    return head.starts_with("\x89HDF\r\n\x1a\n");
}

File readFile(const ByteRange& bytes, const Progress& progress) {
    File file;
    try {
        const JsonValue listing = askWorker(bytes, progress);
        if (listing.contains("error")) {
            throw FormatError(listing["error"].get<std::string>());
        }
        for (const JsonValue& entry : listing.at("objects")) {
            file.attributes[entry.at("path").get<std::string>()] = attributesFromJson(memberOf(entry, "attributes"));
            if (entry.contains("dtype")) {
                file.datasets.push_back(readDataset(entry, bytes));
            }
        }
    } catch (const JsonValue::exception&) {
        throw FormatError("the HDF5 library gave no sound listing of it");
    }
    std::ranges::sort(file.datasets, {}, &Tensor::name);
    return file;
}

}  // namespace netloupe::hdf5
