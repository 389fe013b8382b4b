#include "formats/pickle/checkpoint.h"

#include <algorithm>
#include <unordered_map>

#include "core/text/display_text.h"
#include "formats/building/data_problems.h"
#include "formats/pickle/object_attributes.h"

namespace netloupe::pickle {
namespace {

constexpr std::size_t longestPath = 1024;
constexpr std::size_t mostMetadata = 2000;

struct Pending {
    const Object* object;
    std::string path;
};

bool isLeaf(const Object* object) {
    return object->kind < Object::Tuple || object->kind == Object::Global;
}

std::string keyText(const Object& key) {
    return key.kind == Object::Integer ? std::to_string(key.integer) : key.text.substr(0, longestPath);
}

std::vector<Pending> partsOf(const Pending& whole) {
    const Object& object = *whole.object;
    std::vector<Pending> parts;
    const auto add = [&](const Object* part, const std::string& key) {
        parts.push_back({part, whole.path.empty() || key.empty() ? whole.path + key : whole.path + '.' + key});
    };
    for (const auto& [key, value] : object.members()) {
        // PyTorch's modules keep their parts in these, and its own names leave them out.
        const bool transparent = object.kind == Object::Call &&
                                 (key->text == "_modules" || key->text == "_parameters" || key->text == "_buffers");
        add(value, transparent ? "" : keyText(*key));
    }
    // Python 2 gives an OrderedDict its entries as a list of pairs.
    for (const Object* pair :
         object.shortClassName() == "OrderedDict" ? object.argument(0).items : Object::none().items) {
        add(&pair->item(1), pair->item(0).text.substr(0, longestPath));
    }
    for (std::size_t i = 0; i < object.items.size(); ++i) {
        add(object.items[i], std::to_string(i));
    }
    if (parts.empty() && object.kind == Object::Call) {
        for (const Object* rest : {object.arguments, object.state}) {
            if (rest != nullptr && !std::ranges::all_of(rest->items, isLeaf)) {
                add(rest, "");
            }
        }
    }
    return parts;
}

}  // namespace

void readCheckpoint(Model& model, const Object& root, const ValueOf& valueOf, const Progress& progress) {
    const auto id = idAt<GraphId>(model.graphs.size());
    Graph& graph = model.graphs.emplace_back();
    DataProblems problems(model.warnings);
    std::unordered_map<const Object*, std::optional<Value>> seen;
    bool hasLeftOut = false;
    for (std::vector<Pending> pending{{&root, ""}}; !pending.empty();) {
        progress.throwIfCancelled();
        const Pending next = std::move(pending.back());
        pending.pop_back();
        const Object& object = *next.object;
        const auto [entry, isNew] = seen.try_emplace(&object);
        if (isNew) {
            entry->second = valueOf(object);
        }
        if (entry->second) {
            const ValueId value = graph.add(*entry->second);
            graph[value].name = next.path;
            problems.check(graph[value], Place::of(id, value));
        } else if (isLeaf(&object) || (object.isSequence() && (!isNew || std::ranges::all_of(object.items, isLeaf)))) {
            const bool isPrivate = next.path.starts_with('_') || next.path.find("._") != std::string::npos;
            hasLeftOut = hasLeftOut || model.metadata.size() == mostMetadata;
            if (model.metadata.size() < mostMetadata && object && !isPrivate) {
                model.metadata.push_back({next.path, attributeValueOf(object)});
            }
        } else if (isNew && next.path.size() > longestPath) {
            throw FormatError("its objects are nested so deeply that a name has more than " +
                              counted(longestPath, "character"));
        } else if (isNew) {
            std::vector<Pending> parts = partsOf(next);
            std::move(parts.rbegin(), parts.rend(), std::back_inserter(pending));
        }
    }
    if (hasLeftOut) {
        model.warnings.push_back({"metadata-left-out",
                                  "only the first " + counted(mostMetadata, "plain value") + " are shown as metadata",
                                  {}});
    }
}

}  // namespace netloupe::pickle
