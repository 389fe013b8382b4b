#include "formats/pickle/checkpoint.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "core/text/display_text.h"
#include "formats/pickle/arrays.h"
#include "formats/pickle/compound_arrays.h"
#include "formats/pickle/object_attributes.h"
#include "formats/pickle/object_text.h"
#include "formats/pickle/parts.h"

namespace netloupe::pickle {

namespace {

constexpr std::size_t longestKey = 1024;
constexpr std::size_t deepestNesting = 512;
constexpr std::size_t mostMetadata = 2000;
constexpr std::uint64_t startingAllowance = 1U << 24U;

/// About the memory that it takes.
std::uint64_t sizeOf(const AttributeValue& value) {
    std::uint64_t size = sizeof(Attribute);
    if (const auto* text = value.as<std::string>()) {
        size += text->size();
    } else if (value.as<OpaqueBytes>() != nullptr) {
        size += OpaqueBytes::mostShown;
    } else if (const auto* type = value.as<TypeName>()) {
        size += type->text.size();
    } else if (const auto* items = value.as<AttributeList>()) {
        std::ranges::for_each(*items, [&](const AttributeValue& item) { size += sizeOf(item); });
    } else if (const auto* fields = value.as<Attributes>()) {
        std::ranges::for_each(*fields,
                              [&](const Attribute& field) { size += field.name.size() + sizeOf(field.value); });
    }
    return size;
}

std::string joined(const std::string& path, const std::string& key) {
    return path.empty() || key.empty() ? path + key : path + '.' + key;
}

}  // namespace

/// Goes through one pickle, depth first. Only the path of the current object is spelled out.
class CheckpointReader::Walk {
public:
    Walk(CheckpointReader& reader, const ReadObject& read, std::string prefix)
        : reader_(reader), read_(read), path_(std::move(prefix)) {}

    void run(const Object& root) {
        enter({{&root}});
        while (!levels_.empty()) {
            reader_.progress_.throwIfCancelled();
            Level& level = levels_.back();
            if (level.next == level.parts.size()) {
                levels_.pop_back();
                continue;
            }
            const Part& part = level.parts[level.next++];
            const std::string key = part.key != nullptr ? keyTextOf(*part.key, longestKey) : part.label;
            path_.resize(level.pathSize);
            path_.append(path_.empty() || key.empty() ? "" : ".").append(key);
            isPrivate_ = level.isPrivate || key.starts_with('_') || key.find("._") != std::string::npos;
            visit(*part.object);
        }
    }

private:
    struct Level {
        std::vector<Part> parts;
        std::size_t pathSize = 0;
        bool isPrivate = false;
        std::size_t next = 0;
    };

    void enter(std::vector<Part> parts) {
        if (levels_.size() == deepestNesting) {
            throw FormatError("its objects are nested more than " + counted(deepestNesting, "level") + " deep");
        }
        if (!reader_.forCopies_.spend(parts.size())) {
            throw FormatError("its objects repeat one another beyond the limit for its size");
        }
        levels_.push_back({std::move(parts), path_.size(), isPrivate_});
    }

    void visit(const Object& object) {
        const bool isNew = !isLeaf(&object) && seen_.insert(&object).second;
        if (std::optional<Reading>& reading = readingOf(object)) {
            if (isNew) {
                enter(attributesToWalk(*reading));
            }
            if (reading->value) {
                reader_.valuesOfObjects_.emplace(&object, idAt<ValueId>(reader_.model_[mainGraph].values.size()));
                reader_.addValue(*reading->value, path_);
            }
        } else if (const std::optional<PickledArray> array = pickledArrayOf(object)) {
            visitCompound(object, *array, isNew);
        } else if (isLeaf(&object) || (object.isSequence() && (!isNew || std::ranges::all_of(object.items, isLeaf)))) {
            if (object && !isPrivate_) {
                reader_.addMetadata(object, path_);
            }
        } else if (isNew) {
            enter(partsOf(object));
        }
    }

    /// Each object is read once, so that a tensor under two names counts once.
    std::optional<Reading>& readingOf(const Object& object) {
        const bool canBeTensor = object.kind == Object::Call || object.kind == Object::Persistent;
        const auto [entry, isNew] = readings_.try_emplace(canBeTensor ? &object : nullptr);
        std::optional<Reading>& reading = entry->second;
        if (isNew && canBeTensor && read_) {
            reading = read_(object);
        }
        if (std::optional<Value> array = isNew && !reading ? numpyValueOf(object) : std::nullopt) {
            reading = Reading{std::move(array)};
        }
        return reading;
    }

    /// The others become the metadata of the value.
    std::vector<Part> attributesToWalk(Reading& reading) {
        std::vector<Part> walked;
        for (const Object* state : reading.states) {
            if (!seen_.insert(state).second) {
                continue;
            }
            for (Part& part : attributesIn(*state)) {
                if (part.key != nullptr && std::ranges::count(reading.usedAttributes, part.key->text) > 0) {
                    continue;
                }
                if (!reading.value || part.key == nullptr || holdsTensors(*part.object)) {
                    walked.push_back(std::move(part));
                } else if (*part.object && reader_.forMetadata_.left() > 0) {
                    Attribute attribute{keyTextOf(*part.key, 200), attributeValueOf(*part.object)};
                    reader_.forMetadata_.spend(attribute.name.size() + sizeOf(attribute.value));
                    reading.value->details.edit().metadata.push_back(std::move(attribute));
                }
            }
        }
        return walked;
    }

    /// In a record, a field that is a list of numbers is pickled as an array too, and does not count.
    bool elementsHoldTensors(const PickledArray& array) {
        constexpr std::size_t mostCells = 1U << 20U;
        const Object& names = fieldNamesOf(*array.dtype);
        if (!names || names.items.size() * array.elements->items.size() > mostCells) {
            return holdsTensors(*array.elements);
        }
        for (std::size_t field = 0; field < names.items.size(); ++field) {
            const auto holds = [&](const Object* record) { return holdsTensors(record->item(field)); };
            if (holdsObjects(typeOfField(*array.dtype, names.item(field))) &&
                std::ranges::any_of(array.elements->items, holds)) {
                return true;
            }
        }
        return false;
    }

    void visitCompound(const Object& object, const PickledArray& array, bool isNew) {
        if (array.elements != nullptr && !compounds_.contains(&object) && (!isNew || elementsHoldTensors(array))) {
            if (isNew) {
                enter(elementsOf(array));
            }
            return;
        }
        std::vector<std::pair<std::string, TensorPtr>>& tensors = compounds_[&object];
        if (isNew) {
            for (Tensor& tensor : tensorsIn(array, reader_.forCopies_)) {
                std::string field = std::exchange(tensor.name, {});
                tensors.emplace_back(std::move(field), std::make_shared<const Tensor>(std::move(tensor)));
            }
        }
        for (const auto& [field, tensor] : tensors) {
            reader_.addValue(Value::holding(tensor), joined(endsOf(path_, longestKey), field));
        }
    }

    /// NumPy's scalars do not count. What lies too deep to tell is taken to hold some.
    bool holdsTensors(const Object& object, int depth = 0) {
        constexpr int deepest = 32;
        if (isLeaf(&object) || object.shortClassName() == "scalar") {
            return false;
        }
        const auto [entry, isNew] = holdsTensors_.try_emplace(&object, false);
        bool& answer = entry->second;
        if (isNew) {
            const auto holds = [&](const Object* inner) { return inner != nullptr && holdsTensors(*inner, depth + 1); };
            answer = depth == deepest || readingOf(object) || pickledArrayOf(object) || holds(object.arguments) ||
                     holds(object.state) || std::ranges::any_of(object.items, holds) ||
                     std::ranges::any_of(object.entries, [&](const auto& pair) { return holds(pair.second); });
        }
        return answer;
    }

    CheckpointReader& reader_;
    const ReadObject& read_;
    std::vector<Level> levels_;
    std::string path_;
    /// Python's mark for that is an underscore. Such plain values are not shown.
    bool isPrivate_ = false;
    std::unordered_set<const Object*> seen_;
    std::unordered_map<const Object*, std::optional<Reading>> readings_;
    std::unordered_map<const Object*, std::vector<std::pair<std::string, TensorPtr>>> compounds_;
    std::unordered_map<const Object*, bool> holdsTensors_;
};

CheckpointReader::CheckpointReader(Model& model, const Progress& progress)
    : model_(model),
      progress_(progress),
      problems_(model.warnings),
      forMetadata_(startingAllowance),
      forCopies_(startingAllowance) {
    if (model.graphs.empty()) {
        model.graphs.emplace_back();
    }
}

void CheckpointReader::add(const Pickle& pickle, const ReadObject& read, std::string prefix) {
    forMetadata_.add(16 * pickle.size);
    forCopies_.add(64 * pickle.size);
    Walk(*this, read, std::move(prefix)).run(*pickle.root);
}

void CheckpointReader::addValue(Value value, std::string_view path) {
    value.name = valueNames_.nameFor(path);
    const ValueId id = model_[mainGraph].add(std::move(value));
    problems_.check(model_[mainGraph][id], Place::of(mainGraph, id));
}

void CheckpointReader::addMetadata(const Object& object, std::string_view path) {
    if (model_.metadata.size() < mostMetadata && forMetadata_.left() > 0) {
        model_.metadata.push_back({metadataNames_.nameFor(path), attributeValueOf(object)});
        forMetadata_.spend(sizeOf(model_.metadata.back().value));
    } else if (!std::exchange(hasLeftOut_, true)) {
        model_.warnings.push_back(
            {"metadata-left-out",
             "only the first " + counted(model_.metadata.size(), "plain value") + " are shown as metadata",
             {}});
    }
}

void requireTensors(const Model& model, const Pickle& pickle) {
    if (model[mainGraph].values.empty()) {
        const std::string_view kind = pickle.root->className();
        throw Error("this Python pickle holds no tensor that Netloupe can read" +
                    (kind.empty() ? "" : "; it is a " + shortened(kind, 100)));
    }
}

}  // namespace netloupe::pickle
