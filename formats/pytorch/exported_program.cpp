#include "formats/pytorch/exported_program.h"

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/model/limits.h"
#include "formats/building/data_problems.h"
#include "formats/json/json_attributes.h"
#include "formats/pytorch/exported_graph.h"
#include "formats/pytorch/exported_subclasses.h"
#include "formats/pytorch/exported_types.h"
#include "formats/pytorch/tensors.h"

namespace netloupe::pytorch {
namespace {

std::vector<std::string> programsIn(const Records& records) {
    std::vector<std::string> programs = records.namesStartingWith("models/");
    std::erase_if(programs, [](const std::string& name) { return !name.ends_with(".json"); });
    if (const std::string oldest = "serialized_exported_program.json"; records.contains(oldest)) {
        programs.push_back(oldest);
    }
    return programs;
}

std::vector<std::int64_t> sizesIn(const JsonValue& list) {
    std::vector<std::int64_t> sizes;
    std::ranges::transform(list, std::back_inserter(sizes),
                           [](const JsonValue& size) { return integerIn(size.at("as_int")); });
    return sizes;
}

/// One that is not stored as a tensor is still the program's own, and no input.
Value takeWeight(StoredWeights& stored, const std::string& path) {
    auto found = stored.extract(path);
    Value weight = found ? std::move(found.mapped()) : Value();
    weight.name = path;
    if (!weight.tensor) {
        weight.details.edit().isState = true;
    }
    return weight;
}

class ProgramReader {
public:
    ProgramReader(const Records& records, const Progress& progress)
        : records_(records), progress_(progress), storages_(records.isBigEndian()) {
        for (const std::string& name : records.namesStartingWith("data/")) {
            storages_.add(name, records.open(name));
        }
    }

    Model read() && {
        model_.formatVersion = "exported program";
        for (const std::string& record : programsIn(records_)) {
            const std::string file = record.substr(record.find('/') + 1);
            readJson(records_.open(record),
                     [&](const JsonValue& program) { readProgram(program, file.substr(0, file.rfind('.'))); });
        }
        return std::move(model_);
    }

private:
    /// Each is read once, however many entries name it.
    const std::vector<Value>& pickledIn(const std::string& record) {
        const auto [entry, isNew] = pickled_.try_emplace(record);
        if (isNew && records_.contains(record) && !records_.open(record).empty()) {
            entry->second = std::move(readCheckpointFile(records_.open(record), progress_)[mainGraph].values);
        }
        return entry->second;
    }

    /// The tensor itself has no name, and those within it have their attributes'.
    void addPickled(const std::string& record, const std::string& path, StoredWeights& byName) {
        const std::vector<Value>& values = pickledIn(record);
        pickledCount_ += values.size();
        checkValueCount(pickledCount_);
        for (const Value& value : values) {
            byName[value.name.empty() ? path : path + '.' + value.name] = value;
        }
    }

    void readListed(const JsonValue& list, const std::string& folder, StoredWeights& byName) {
        for (const auto& entry : list.items()) {
            const std::string record = folder + entry.value().at("path_name").get<std::string>();
            const JsonValue& type = memberOf(entry.value(), "tensor_meta");
            if (entry.value().value("use_pickle", false)) {
                if (type.is_object()) {
                    addPickled(record, entry.key(), byName);
                }
            } else {
                byName[entry.key()].setTensor(
                    storages_.tensorOf({record, exportedType(integerIn(type.at("dtype"))),
                                        integerIn(type.at("storage_offset").at("as_int")), sizesIn(type.at("sizes")),
                                        sizesIn(type.at("strides"))}));
            }
        }
    }

    /// From PyTorch 2.9 on a list describes raw files; before, there were checkpoints within the archive.
    StoredWeights storedFor(const std::string& program) {
        StoredWeights byName;
        for (const auto& [kind, oldest] :
             {std::pair("weights", "serialized_state_dict"), {"constants", "serialized_constants"}}) {
            const std::string folder = fmt::format("data/{}/", kind);
            if (const std::string list = fmt::format("{}{}_{}_config.json", folder, program, kind);
                records_.contains(list)) {
                readJson(records_.open(list),
                         [&](const JsonValue& root) { readListed(root.at("config"), folder, byName); });
                continue;
            }
            for (const std::string& record :
                 {folder + program + ".pt", oldest + std::string(".pt"), oldest + std::string(".json")}) {
                if (!pickled_.contains(record)) {
                    std::ranges::for_each(pickledIn(record), [&](const Value& value) { byName[value.name] = value; });
                }
            }
        }
        return byName;
    }

    void readProgram(const JsonValue& program, const std::string& name) {
        StoredWeights stored = storedFor(name);
        LiftedWeights lifted;
        std::vector<std::string> wrappers;
        const JsonValue& module = program.at("graph_module");
        for (const JsonValue& input : memberOf(module.at("signature"), "input_specs")) {
            for (const std::string kind : {"parameter", "buffer", "tensor_constant", "custom_obj"}) {
                if (const JsonValue& spec = memberOf(input, kind); spec.is_object()) {
                    const auto path = spec.at(kind + "_name").get<std::string>();
                    lifted[spec.at("arg").at("name").get<std::string>()] = takeWeight(stored, path);
                    if (hasPartsOf(stored, path)) {
                        wrappers.push_back(path);
                    }
                }
            }
        }
        const GraphId id = readExportedGraph(model_, module.at("graph"), lifted, progress_);
        addInnerTensors(model_[id], wrappers, stored);
        model_[id].name = name;
        for (std::size_t i = 0; i < model_[id].values.size(); ++i) {
            if (model_[id].values[i].tensor) {
                problems_.check(model_[id].values[i], Place::of(id, idAt<ValueId>(i)));
            }
        }
        if (const JsonValue& version = memberOf(program, "torch_version"); version.is_string()) {
            model_.producer = "PyTorch " + version.get<std::string>();
        }
        model_.properties = {{"schema_version", attributeFromJson(memberOf(program, "schema_version"))}};
        model_[id].metadata = attributesFromJson(memberOf(program, "range_constraints"));
    }

    const Records& records_;
    const Progress& progress_;
    Storages storages_;
    std::map<std::string, std::vector<Value>> pickled_;
    std::size_t pickledCount_ = 0;
    Model model_;
    DataProblems problems_{model_.warnings};
};

}  // namespace

bool holdsExportedProgram(const Records& records) {
    return (records.contains("archive_format") || records.contains("version")) && !programsIn(records).empty();
}

Model readExportedPrograms(const Records& records, const Progress& progress) {
    return ProgramReader(records, progress).read();
}

}  // namespace netloupe::pytorch
