#include "formats/paddle/weight_files.h"

#include <fmt/format.h>

#include "core/tensor/stored_data.h"
#include "core/text/display_text.h"
#include "formats/flat/flat_buffer.h"
#include "formats/paddle/schema.h"
#include "formats/protobuf/proto_record.h"

namespace netloupe::paddle {
namespace {

Tensor takeTensor(PagedBytes& bytes, std::uint64_t& at) {
    constexpr std::uint64_t mostLevels = 16;
    const auto take = [&](std::uint64_t count) {
        const ByteRange part = bytes.range().slice(at, count, "a tensor");
        at += count;
        return part;
    };
    const auto number = [&](std::uint64_t width) {
        std::uint64_t value = 0;
        bytes.read(std::exchange(at, at + width), std::as_writable_bytes(std::span(&value, 1)).first(width),
                   "a tensor");
        return value;
    };
    const std::uint64_t version = number(4);
    const std::uint64_t levels = number(8);
    if (version != 0 || levels > mostLevels) {
        bytes.fail(at, "no tensor starts here");
    }
    for (std::uint64_t level = 0; level < levels; ++level) {
        take(number(8));
    }
    number(4);
    const ProtoFile type(schema(), "TensorType", take(number(4)), {});
    Tensor tensor{.dtype = dtypeNumbered(type.root().integer("data_type")),
                  .shape = type.root().integers("dims"),
                  .location = bytes.range().source()->name()};
    if (!checkDecodable(tensor)) {
        bytes.fail(at, tensor.problem);
    }
    attachPlainData(tensor, take(packedSize(tensor.dtype.element, tensor.elementCount())));
    return tensor;
}

void addLiteWeight(Weights& weights, const FlatTable& parameter) {
    parameter.spend(sizeof(Tensor));
    const FlatTable stored = parameter.table("content");
    if (!stored) {
        return;
    }
    Tensor tensor{.dtype = dtypeNumbered(stored.integer("data_type")), .shape = stored.vector("dim").integers()};
    attachPlainData(tensor, stored.vector("data").bytes());
    weights[parameter.text("name")] = std::move(tensor);
}

}  // namespace

std::vector<Tensor> readTensorRun(const ByteRange& file, std::vector<Warning>& warnings) {
    PagedBytes bytes(file);
    std::vector<Tensor> tensors;
    try {
        for (std::uint64_t at = 0; at < file.size();) {
            tensors.push_back(takeTensor(bytes, at));
        }
    } catch (const FormatError& error) {
        warnings.push_back({"truncated",
                            fmt::format("{} is truncated or damaged after {}: {}", file.source()->name(),
                                        counted(tensors.size(), "tensor"), error.what()),
                            {}});
    }
    return tensors;
}

Weights namedInOrder(std::vector<Tensor> tensors, const Program& program, std::vector<Warning>& warnings) {
    std::map<std::string, const Variable*> expected;
    for (const auto& [key, variable] : program.variables) {
        if (variable.isWeight) {
            expected[variable.name.empty() ? key : variable.name] = &variable;
        }
    }
    Weights weights;
    auto next = tensors.begin();
    for (const auto& [name, variable] : expected) {
        if (next == tensors.end()) {
            break;
        }
        const std::optional<std::uint64_t> count = elementCountOf(sizesIn(variable->type.shape.value_or(Shape())));
        if (count && std::max<std::uint64_t>(*count, 1) != std::max<std::uint64_t>(next->elementCount(), 1)) {
            warnings.push_back({"weights-size",
                                "the file of weights does not fit the program at " + shortened(name, 100) +
                                    "; the two may not belong together",
                                {}});
            return {};
        }
        weights[name] = std::move(*next++);
    }
    return weights;
}

Weights readLiteWeights(const ByteRange& bytes, int version) {
    Weights weights;
    if (version == 1) {
        FlatBuffer buffer(bytes);
        for (const FlatTable& parameter : buffer.root(liteSchema().type("Parameters")).vector("params").tables()) {
            addLiteWeight(weights, parameter);
        }
        return weights;
    }
    // Two headers, each after its size. The second starts with the number of weights.
    PagedBytes file(bytes);
    std::uint64_t at = 4 + file.scalar<std::uint16_t>(2, "the weights' header");
    const auto count = file.scalar<std::uint16_t>(at + 2, "the weights' header");
    at += 2 + file.scalar<std::uint16_t>(at, "the weights' header");
    for (int number = 0; number < count; ++number) {
        const auto size = file.scalar<std::uint32_t>(at, "a weight");
        FlatBuffer buffer(bytes.slice(at + 4, size, "a weight").from(file.scalar<std::uint32_t>(at + 4, "a weight")));
        addLiteWeight(weights, buffer.root(liteSchema().type("Parameter")));
        at += 4ULL + size;
    }
    return weights;
}

}  // namespace netloupe::paddle
