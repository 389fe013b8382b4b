#include "formats/pickle/pickled_array.h"

#include <algorithm>
#include <numeric>

#include "core/model/errors.h"
#include "core/text/display_text.h"

namespace netloupe::pickle {

namespace {

/// The bytes can be wrapped in a call of bytearray.
ByteRange contentOf(const Object& data) {
    const ByteRange& bytes = (data.kind == Object::Call ? data.argument(0) : data).bytes;
    return bytes.empty() ? ByteRange::holding({}) : bytes;
}

/// The state is (version, shape, dtype, whether it is in Fortran's order, data), and then any mask.
PickledArray arrayFromState(const Object& state) {
    const Object& data = state.item(4);
    return {.dtype = &state.item(2),
            .layout = ArrayLayout::of(shapeIn(state.item(1)), state.item(3).integer != 0),
            .bytes = contentOf(data),
            .elements = data.kind == Object::List ? &data : nullptr,
            .mask = state.item(5) ? std::optional(contentOf(state.item(5))) : std::nullopt};
}

ArrayLayout transposed(const ArrayLayout& stored, const std::vector<std::int64_t>& order) {
    std::vector<std::int64_t> axes(stored.shape.size());
    std::iota(axes.begin(), axes.end(), 0);
    if (!std::ranges::is_permutation(order, axes)) {
        throw FormatError("the order of an array's axes does not fit its shape");
    }
    ArrayLayout layout;
    for (const std::int64_t axis : order) {
        layout.shape.push_back(stored.shape[axis]);
        layout.strides.push_back(stored.strides[axis]);
    }
    return layout;
}

/// The arguments are (data, dtype, shape, order), and for the order "K" then the order of the axes.
PickledArray arrayFromBuffer(const Object& call) {
    const std::string& order = call.argument(3).text;
    ArrayLayout layout = ArrayLayout::of(shapeIn(call.argument(2)), order == "F");
    if (order == "K" && call.argument(4)) {
        layout = transposed(layout, shapeIn(call.argument(4)));
    }
    return {.dtype = &call.argument(1), .layout = std::move(layout), .bytes = contentOf(call.argument(0))};
}

std::optional<PickledArray> arrayPickledByNumpy(const Object& object) {
    if (object.kind != Object::Call || !object.className().starts_with("numpy.")) {
        return std::nullopt;
    }
    const std::string_view function = object.shortClassName();
    if ((function == "_reconstruct" || function == "_mareconstruct") && object.stateOrNone().items.size() >= 5) {
        return arrayFromState(*object.state);
    }
    if (function == "_frombuffer") {
        return arrayFromBuffer(object);
    }
    if (function == "scalar" && !holdsObjects(object.argument(0))) {
        return PickledArray{.dtype = &object.argument(0), .bytes = contentOf(object.argument(1))};
    }
    return std::nullopt;
}

}  // namespace

std::optional<PickledArray> pickledArrayOf(const Object& object) {
    if (!isJoblibWrapper(object)) {
        return arrayPickledByNumpy(object);
    }
    const Object& dtype = object.member("dtype");
    if (holdsObjects(dtype)) {
        return arrayPickledByNumpy(object.item(0));
    }
    return PickledArray{.dtype = &dtype,
                        .layout = ArrayLayout::of(shapeIn(object.member("shape")), object.member("order").text == "F"),
                        .bytes = object.bytes.empty() ? ByteRange::holding({}) : object.bytes};
}

bool isJoblibWrapper(const Object& object) {
    constexpr std::size_t mostMembers = 16;
    // scikit-learn once had a copy of joblib within its own package.
    return object.kind == Object::Call && object.className().ends_with("joblib.numpy_pickle.NumpyArrayWrapper") &&
           object.members().size() <= mostMembers;
}

std::vector<std::int64_t> shapeIn(const Object& sizes) {
    if (sizes.items.size() > mostAxes) {
        throw FormatError("a tensor has more than " + counted(mostAxes, "dimension"));
    }
    return sizes.integers();
}

// The state of a dtype is (version, byte order, subarray, names, fields, item size, alignment, flags).

std::string descriptorOf(const Object& dtype) {
    constexpr std::size_t longest = 32;
    return dtype.stateOrNone().item(1).text.substr(0, 1) + dtype.argument(0).text.substr(0, longest);
}

std::uint64_t itemSizeOf(const Object& dtype) {
    const std::int64_t stated = dtype.stateOrNone().item(5).integer;
    return stated > 0 ? stated : numpyWidth(descriptorOf(dtype));
}

bool holdsObjects(const Object& dtype) {
    constexpr std::int64_t hasObjectFlag = 1;
    return (dtype.stateOrNone().item(7).integer & hasObjectFlag) != 0 ||
           dtype.shortClassName() == "_convert_to_stringdtype_kwargs";
}

const Object& typeOfField(const Object& dtype, const Object& name) {
    // It is asked for each field, so a long search would take quadratic time.
    constexpr std::size_t mostSearched = 1024;
    const Object& byName = dtype.stateOrNone().item(4);
    return byName.entries.size() <= mostSearched ? byName.member(name.text).item(0) : Object::none();
}

const Object& fieldNamesOf(const Object& dtype) {
    return dtype.stateOrNone().item(3);
}

}  // namespace netloupe::pickle
