#include "app/hdf5_worker/listing.h"

#include <functional>

#include "app/hdf5_worker/handle.h"
#include "formats/hdf5/requests.h"

namespace netloupe::hdf5 {
namespace {

using Json = nlohmann::json;

constexpr hssize_t mostInlineItems = 1 << 20;

std::vector<hsize_t> sizesOf(hid_t space) {
    std::vector<hsize_t> sizes(std::max(H5Sget_simple_extent_ndims(space), 0));
    H5Sget_simple_extent_dims(space, sizes.data(), nullptr);
    return H5Sget_simple_extent_type(space) == H5S_NULL ? std::vector<hsize_t>{0} : sizes;
}

std::string dtypeOf(hid_t type) {
    const std::string bits = std::to_string(8 * H5Tget_size(type));
    switch (H5Tget_class(type)) {
        case H5T_INTEGER: return (H5Tget_sign(type) == H5T_SGN_NONE ? "uint" : "int") + bits;
        case H5T_FLOAT: return bits == "16" && H5Tget_ebias(type) == 127 ? "bfloat16" : "float" + bits;
        case H5T_STRING: return "string";
        // That is how h5py writes truth values.
        case H5T_ENUM: return bits == "8" && H5Tget_nmembers(type) == 2 ? "bool" : "enum";
        case H5T_COMPOUND: return "record";
        default: return "opaque" + bits;
    }
}

using ReadAll = std::function<herr_t(hid_t memoryType, void* out)>;

/// Null if they cannot be read.
Json stringsOf(hid_t type, std::size_t count, const ReadAll& read) {
    Json strings = Json::array();
    if (H5Tis_variable_str(type) > 0) {
        std::vector<char*> texts(count);
        if (read(type, static_cast<void*>(texts.data())) < 0) {
            return {};
        }
        std::ranges::for_each(texts, [&](const char* text) { strings.push_back(text != nullptr ? text : ""); });
        return strings;
    }
    const std::size_t width = H5Tget_size(type);
    if (width > mostBytesAtOnce / 4 / std::max<std::size_t>(count, 1)) {
        return {};
    }
    std::string all(count * width, '\0');
    if (read(type, all.data()) < 0) {
        return {};
    }
    for (std::size_t index = 0; index < count; ++index) {
        const std::string_view padded = std::string_view(all).substr(index * width, width);
        strings.push_back(padded.substr(0, padded.find('\0')));
    }
    return strings;
}

template <class Number>
Json numbersOf(hid_t memoryType, std::size_t count, const ReadAll& read) {
    std::vector<Number> numbers(count);
    return read(memoryType, numbers.data()) < 0 ? Json() : Json(numbers);
}

herr_t addAttribute(hid_t owner, const char* name, const H5A_info_t* /*info*/, void* attributes) {
    const Handle attribute(H5Aopen(owner, name, H5P_DEFAULT));
    const Handle type(H5Aget_type(*attribute));
    const Handle space(H5Aget_space(*attribute));
    const hssize_t count = H5Sget_simple_extent_npoints(*space);
    const ReadAll read = [&](hid_t memoryType, void* out) {
        return count == 0 ? 0 : H5Aread(*attribute, memoryType, out);
    };
    Json items;
    if (count >= 0 && count <= mostInlineItems) {
        switch (H5Tget_class(*type)) {
            case H5T_STRING: items = stringsOf(*type, count, read); break;
            case H5T_INTEGER: items = numbersOf<std::int64_t>(H5T_NATIVE_INT64, count, read); break;
            case H5T_FLOAT: items = numbersOf<double>(H5T_NATIVE_DOUBLE, count, read); break;
            default: break;
        }
    }
    const bool isScalar = H5Sget_simple_extent_type(*space) == H5S_SCALAR && items.size() == 1;
    (*static_cast<Json*>(attributes))[name] = isScalar ? items[0] : items;
    return 0;
}

void listChunks(hid_t dataset, hid_t space, hid_t creation, Json& entry) {
    // Finding one takes as long as finding all before it.
    constexpr hsize_t mostChunks = 16384;
    std::vector<hsize_t> shape = sizesOf(space);
    H5Pget_chunk(creation, static_cast<int>(shape.size()), shape.data());
    entry["chunk_shape"] = shape;
    entry["filters"] = Json::array();
    for (int filter = 0; filter < H5Pget_nfilters(creation); ++filter) {
        entry["filters"].push_back(H5Pget_filter2(creation, filter, nullptr, nullptr, nullptr, 0, nullptr, nullptr));
    }
    hsize_t count = 0;
    if (H5Dget_num_chunks(dataset, space, &count) < 0 || count > mostChunks) {
        entry["problem"] = "it has more chunks than the limit, or their index is damaged";
        return;
    }
    entry["chunks"] = Json::array();
    for (hsize_t index = 0; index < count; ++index) {
        unsigned skipped = 0;
        haddr_t offset = 0;
        hsize_t size = 0;
        if (H5Dget_chunk_info(dataset, space, index, shape.data(), &skipped, &offset, &size) >= 0) {
            entry["chunks"].push_back({{"corner", shape}, {"skipped", skipped}, {"offset", offset}, {"size", size}});
        }
    }
}

void describeDataset(hid_t dataset, Json& entry) {
    constexpr hsize_t largestCompact = 1U << 16U;
    const Handle type(H5Dget_type(dataset));
    const Handle space(H5Dget_space(dataset));
    const Handle creation(H5Dget_create_plist(dataset));
    const hssize_t count = H5Sget_simple_extent_npoints(*space);
    const H5D_layout_t layout = H5Pget_layout(*creation);
    const ReadAll read = [&](hid_t memoryType, void* out) {
        return H5Dread(dataset, memoryType, H5S_ALL, H5S_ALL, H5P_DEFAULT, out);
    };
    entry["dtype"] = dtypeOf(*type);
    entry["shape"] = sizesOf(*space);
    entry["size"] = H5Dget_storage_size(dataset);
    entry["big_endian"] = H5Tget_order(*type) == H5T_ORDER_BE;
    if (layout == H5D_VIRTUAL || H5Pget_external_count(*creation) > 0) {
        entry["problem"] = "its elements are in another file, which is not opened";
    } else if (H5Tget_class(*type) == H5T_STRING) {
        const Json strings = count >= 0 && count <= mostInlineItems ? stringsOf(*type, count, read) : Json();
        entry[strings.is_null() ? "problem" : "strings"] =
            strings.is_null() ? "its strings are too many, or damaged" : strings;
    } else if (layout == H5D_CHUNKED) {
        listChunks(dataset, *space, *creation, entry);
    } else if (const haddr_t offset = H5Dget_offset(dataset); offset != HADDR_UNDEF) {
        entry["offset"] = offset;
    } else if (count == 0 ||
               (layout == H5D_COMPACT && static_cast<hsize_t>(count) <= largestCompact / H5Tget_size(*type))) {
        std::vector<std::uint8_t> bytes(count * H5Tget_size(*type));
        read(*type, bytes.data());
        entry["bytes"] = Json::binary(std::move(bytes));
    } else {
        entry["problem"] = "its elements were never written";
    }
}

Json describeObject(hid_t file, const std::string& path) {
    const Handle object(H5Oopen(file, path.empty() ? "/" : path.c_str(), H5P_DEFAULT));
    Json entry{{"path", path}};
    H5Aiterate2(*object, H5_INDEX_NAME, H5_ITER_INC, nullptr, addAttribute, &entry["attributes"]);
    if (H5Iget_type(*object) == H5I_DATASET) {
        describeDataset(*object, entry);
    }
    return entry;
}

herr_t addLinked(hid_t file, const char* path, const H5L_info_t* link, void* objects) {
    // The others can lead to other files.
    if (link->type == H5L_TYPE_HARD) {
        static_cast<Json*>(objects)->push_back(describeObject(file, path));
    }
    return 0;
}

}  // namespace

nlohmann::json listObjects(hid_t file) {
    Json objects = Json::array({describeObject(file, "")});
    return H5Lvisit(file, H5_INDEX_NAME, H5_ITER_INC, addLinked, &objects) < 0 ? Json() : objects;
}

}  // namespace netloupe::hdf5
