#include "formats/weights/weight_files.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/model/side_file_error.h"
#include "core/text/display_text.h"
#include "formats/containers/lfs_pointer.h"

namespace netloupe {

Value& addWeight(Model& model, Tensor tensor, DataProblems& problems) {
    const ValueId id = model[mainGraph].add(Value{.name = tensor.name});
    problems.check(tensor, Place::of(mainGraph, id));
    model[mainGraph][id].setTensor(std::make_shared<const Tensor>(std::move(tensor)));
    return model[mainGraph][id];
}

void checkShardCount(std::uint64_t count) {
    constexpr std::uint64_t mostShards = 10'000;
    if (count > mostShards) {
        throw Error("it is split into more than " + counted(mostShards, "file") + ", which is the limit");
    }
}

std::optional<Model> addPart(Model& model, const Source& file, const std::string& location, ReadPart read,
                             const Progress& progress) {
    try {
        const ByteRange bytes(file.openSideFile(location));
        if (const std::optional<std::string> pointer = describeLfsPointer(bytes)) {
            throw FormatError("it is " + *pointer);
        }
        Model part = read(bytes, progress);
        Graph& graph = model[mainGraph];
        for (Warning& warning : part.warnings) {
            if (warning.place && warning.place->value != noValue) {
                warning.place =
                    Place::of(mainGraph, idAt<ValueId>(graph.values.size() + indexOf(warning.place->value)));
            }
            model.warnings.push_back(std::move(warning));
        }
        for (Value& value : part[mainGraph].values) {
            if (value.tensor && location != file.name()) {
                const auto located = std::make_shared<Tensor>(*value.tensor);
                located->location = location;
                value.tensor = located;
            }
            graph.add(std::move(value));
        }
        return part;
    } catch (const SideFileError& error) {
        model.warnings.push_back({error.warningCode(), error.what(), {}});
    } catch (const FormatError& error) {
        model.warnings.push_back(
            {"damaged-data-file",
             fmt::format("the data file '{}' cannot be read: {}", shortened(location, 120), error.what()),
             {}});
    }
    return std::nullopt;
}

}  // namespace netloupe
