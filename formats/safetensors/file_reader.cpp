#include "formats/safetensors/file_reader.h"

#include <map>

#include "core/tensor/stored_data.h"
#include "core/text/display_text.h"
#include "formats/binary/paged_bytes.h"
#include "formats/json/json_attributes.h"
#include "formats/weights/weight_files.h"

namespace netloupe::safetensors {
namespace {

DataType elementsCalled(const std::string& name) {
    using enum ElementType;
    static const std::map<std::string_view, ElementType> types{{"BOOL", Bool},
                                                               {"U8", UInt8},
                                                               {"U16", UInt16},
                                                               {"U32", UInt32},
                                                               {"U64", UInt64},
                                                               {"I8", Int8},
                                                               {"I16", Int16},
                                                               {"I32", Int32},
                                                               {"I64", Int64},
                                                               {"F4", Float4E2M1},
                                                               {"F6_E2M3", Float6E2M3},
                                                               {"F6_E3M2", Float6E3M2},
                                                               {"F8_E4M3", Float8E4M3FN},
                                                               {"F8_E4M3FNUZ", Float8E4M3FNUZ},
                                                               {"F8_E5M2", Float8E5M2},
                                                               {"F8_E5M2FNUZ", Float8E5M2FNUZ},
                                                               {"F8_E8M0", Float8E8M0},
                                                               {"F16", Float16},
                                                               {"BF16", BFloat16},
                                                               {"F32", Float32},
                                                               {"F64", Float64},
                                                               {"C64", Complex64}};
    const auto found = types.find(name);
    return found != types.end() ? found->second : DataType::foreign(shortened(name, 40));
}

}  // namespace

Model readShard(const ByteRange& file, const Progress& progress) {
    const auto headerSize = PagedBytes(file).scalar<std::uint64_t>(0, "the size of the header");
    const ByteRange header = file.slice(8, headerSize, "the header");
    const ByteRange data = file.from(8 + headerSize);
    Model model;
    model.graphs.resize(1);
    std::multimap<std::uint64_t, Tensor> byOffset;
    std::uint64_t furthest = 0;
    readJson(header, [&](const JsonValue& root) {
        for (const auto& entry : root.items()) {
            progress.throwIfCancelled();
            if (entry.key() == "__metadata__") {
                model.metadata = attributesFromJson(entry.value());
                continue;
            }
            const auto start = static_cast<std::uint64_t>(integerIn(entry.value().at("data_offsets").at(0)));
            const auto end =
                std::max(start, static_cast<std::uint64_t>(integerIn(entry.value().at("data_offsets").at(1))));
            Tensor tensor{.name = entry.key(),
                          .dtype = elementsCalled(entry.value().at("dtype").get<std::string>()),
                          .shape = integersIn(entry.value().at("shape")),
                          .storedBytes = end - start};
            if (data.contains(start, end - start)) {
                attachPlainData(tensor, data.slice(start, end - start));
            } else {
                tensor.setProblem(DataState::Missing, "its data lies beyond the end of the file");
            }
            furthest = std::max(furthest, end);
            byOffset.emplace(start, std::move(tensor));
        }
    });
    DataProblems problems(model.warnings);
    problems.checkLength(data, furthest);
    for (auto& entry : byOffset) {
        addWeight(model, std::move(entry.second), problems);
    }
    return model;
}

}  // namespace netloupe::safetensors
