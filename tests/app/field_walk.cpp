#include "tests/app/field_walk.h"

#include <flatbuffers/idl.h>

#include "tests/app/command_runner.h"
#include "tests/support/flat_files.h"

namespace netloupe::test {
namespace {

class FlatWalk {
public:
    using Json = nlohmann::ordered_json;

    explicit FlatWalk(const FlatFile& file) : file_(file), writer_(file.schema), model_(Json::parse(file.skeleton)) {}

    std::set<std::string> run() && {
        EXPECT_TRUE(report().has_value()) << "the skeleton does not open";
        visit(Json::json_pointer(), *writer_.parser().root_struct_def_);
        return std::move(hidden_);
    }

private:
    using Place = Json::json_pointer;
    using Type = flatbuffers::Type;

    std::optional<nlohmann::json> report() {
        const std::string path = folder_.write("fields", file_.wrap(writer_.bytesOf(model_.dump())));
        const Outcome outcome = runCommand({"info", "--json", "--format", file_.format, path});
        if (outcome.status != 0) {
            return std::nullopt;
        }
        nlohmann::json json = outcome.json();
        json.erase("warnings");
        return json;
    }

    static Json plainValue(const Type& type, int number) {
        if (type.base_type == flatbuffers::BASE_TYPE_ARRAY) {
            return std::vector<Json>(type.fixed_length, plainValue(type.VectorType(), number));
        }
        if (type.struct_def == nullptr) {
            return type.base_type == flatbuffers::BASE_TYPE_STRING ? Json("mark") : Json(number);
        }
        Json table = Json::object();
        for (const flatbuffers::FieldDef* field : type.struct_def->fields.vec) {
            if (type.struct_def->fixed) {
                table[field->name] = plainValue(field->value.type, 0);
            }
        }
        return table;
    }  /// Several, since one may be the field's default, or an index that leads nowhere.
    static std::vector<Json> valuesToTry(const Type& type) {
        if (type.enum_def != nullptr) {
            const std::vector<flatbuffers::EnumVal*>& members = type.enum_def->Vals();
            return {members.front()->GetAsInt64(), members[members.size() / 2]->GetAsInt64(),
                    members.back()->GetAsInt64()};
        }
        return {plainValue(type, 1), plainValue(type, 0),
                plainValue(type, type.base_type == flatbuffers::BASE_TYPE_BOOL ? 1 : 7)};
    }

    void tryField(const Place& place, const flatbuffers::FieldDef& field, const std::string& title) {
        const bool isList = flatbuffers::IsVector(field.value.type);
        const Type item = isList ? field.value.type.VectorType() : field.value.type;
        if (item.enum_def != nullptr && item.enum_def->size() == 1) {
            return;
        }
        const std::optional<nlohmann::json> before = report();
        for (const Json& value : valuesToTry(item)) {
            model_[place] = isList ? Json::array({value}) : value;
            if (const std::optional<nlohmann::json> after = report(); after && after != before) {
                return;
            }
        }
        hidden_.insert(title);
    }
    void visit(const Place& place, const flatbuffers::StructDef& table) {
        visited_.insert(&table);
        for (const flatbuffers::FieldDef* field : table.fields.vec) {
            const Type& type = field->value.type;
            const bool isList = flatbuffers::IsVector(type);
            const Type item = isList ? type.VectorType() : type;
            if (field->deprecated || item.base_type == flatbuffers::BASE_TYPE_UTYPE) {
                continue;
            }
            const Json kept = model_[place];
            if (item.base_type == flatbuffers::BASE_TYPE_UNION) {
                visitUnion(place, *field, isList);
            } else if (item.struct_def != nullptr && item.base_type != flatbuffers::BASE_TYPE_ARRAY) {
                visitInner(place / field->name, item, isList);
            } else {
                tryField(place / field->name, *field, table.name + '.' + field->name);
            }
            model_[place] = kept;
        }
    }

    /// A kind of table is tried wherever the skeleton has it, and else in the first place that can hold it.
    void visitInner(const Place& place, const Type& type, bool isList) {
        if (!model_.contains(place)) {
            if (visited_.contains(type.struct_def)) {
                return;
            }
            model_[place] = isList ? Json::array({plainValue(type, 0)}) : plainValue(type, 0);
        }
        visit(isList ? place / (model_[place].size() - 1) : place, *type.struct_def);
    }

    void visitUnion(const Place& place, const flatbuffers::FieldDef& field, bool isList) {
        const std::string tag = field.name + "_type";
        const Json kept = model_[place];
        for (const flatbuffers::EnumVal* member : field.value.type.enum_def->Vals()) {
            if (member->union_type.struct_def == nullptr) {
                continue;
            }
            model_[place] = kept;
            if (!kept.contains(tag) || kept[tag] != member->name) {
                model_[place].erase(field.name);
                model_[place][tag] = isList ? Json::array({member->name}) : Json(member->name);
            }
            visitInner(place / field.name, member->union_type, isList);
        }
    }

    const FlatFile& file_;
    FlatWriter writer_;
    Json model_;
    TemporaryFolder folder_;
    std::set<const flatbuffers::StructDef*> visited_;
    std::set<std::string> hidden_;
};

}  // namespace

std::set<std::string> hiddenFieldsOf(const FlatFile& file) {
    return FlatWalk(file).run();
}

}  // namespace netloupe::test
