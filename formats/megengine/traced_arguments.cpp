#include "formats/megengine/traced_arguments.h"

#include <map>

#include <fmt/format.h>

#include "core/model/errors.h"
#include "formats/pickle/object_attributes.h"

namespace netloupe::megengine {
namespace {

using pickle::Object;

/// A call's arguments are stored as a tree of their nesting, whose leaves are numbered, and a list of the leaves
/// that are constants. The other leaves are the call's inputs.
class ArgumentReader {
public:
    explicit ArgumentReader(const Object& call) {
        for (const Object* entry : call.member("const_val").items) {
            constants_[entry->item(0).integer] = &entry->item(1);
        }
    }

    AttributeValue read(const Object& tree, int depth = 0) {
        if (depth > 16 || ++visited_ > 100'000) {
            throw FormatError("the arguments of a traced call are nested too deeply");
        }
        if (tree.shortClassName() == "LeafDef") {
            const auto found = constants_.find(leaves_++);
            tensors += found == constants_.end() ? 1 : 0;
            others += found == constants_.end() ? 0 : 1;
            return found == constants_.end() ? AttributeValue{EnumName{"input"}} : constant(*found->second);
        }
        AttributeList items;
        for (const Object* child : tree.member("children_defs").items) {
            items.push_back(read(*child, depth + 1));
        }
        return tree.member("type").shortClassName() == "slice" && items.size() == 3 ? slice(items)
                                                                                    : AttributeValue{std::move(items)};
    }

    std::uint32_t tensors = 0;
    std::uint32_t others = 0;

private:
    static AttributeValue constant(const Object& object) {
        return object.shortClassName() == "Ellipsis" ? AttributeValue{EnumName{"..."}}
                                                     : pickle::attributeValueOf(object);
    }

    static AttributeValue slice(const AttributeList& parts) {
        const auto text = [&](std::size_t i) -> std::string {
            if (const auto* number = parts[i].as<std::int64_t>()) {
                return std::to_string(*number);
            }
            return parts[i].as<EnumName>() != nullptr ? "input" : "";
        };
        return {EnumName{fmt::format("{}:{}{}{}", text(0), text(1), text(2).empty() ? "" : ":", text(2))}};
    }

    std::map<std::int64_t, const Object*> constants_;
    std::int64_t leaves_ = 0;
    std::size_t visited_ = 0;
};

}  // namespace

void describeArguments(Node& node, const Object& call, std::size_t skipped) {
    const Object& positional = call.member("arg_def").member("children_defs").item(0).member("children_defs");
    const Object& keywords = call.member("arg_def").member("children_defs").item(1);
    ArgumentReader reader(call);
    std::uint32_t nextInput = 0;
    node.op.edit().inputPorts.clear();
    const auto add = [&](const std::string& name, const Object& tree, bool isSkipped) {
        reader.tensors = reader.others = 0;
        AttributeValue value = reader.read(tree);
        if (!isSkipped && reader.tensors > 0 && nextInput + reader.tensors <= node.inputs.size()) {
            node.op.edit().inputPorts.push_back(
                {name, std::exchange(nextInput, nextInput + reader.tensors), reader.tensors});
        }
        if (!isSkipped && (reader.tensors == 0 || reader.others > 0)) {
            node.attributes.push_back({name, std::move(value)});
        }
    };
    for (std::size_t i = 0; i < positional.items.size(); ++i) {
        const bool isKnown = i >= skipped && node.op->info != nullptr && i - skipped < node.op->info->inputs.size();
        add(isKnown ? std::string(node.op->info->inputs[i - skipped].name)
                    : fmt::format("argument {}", i - std::min(i, skipped)),
            positional.item(i), i < skipped);
    }
    for (std::size_t i = 0; i < keywords.member("children_defs").items.size(); ++i) {
        add(keywords.member("aux_data").item(i).text, keywords.member("children_defs").item(i), false);
    }
}

bool haveSameForm(const Object& first, const Object& second) {
    std::vector<std::pair<const Object*, const Object*>> pending{{&first, &second}};
    for (std::size_t compared = 0; !pending.empty(); ++compared) {
        const auto [one, other] = pending.back();
        pending.pop_back();
        const Object& constant = one->member("const_val");
        const Object& otherConstant = other->member("const_val");
        const auto& children = one->member("children_defs").items;
        const auto& otherChildren = other->member("children_defs").items;
        if (compared + pending.size() > 10'000 || children.size() != otherChildren.size() ||
            constant.kind != otherConstant.kind || constant.integer != otherConstant.integer ||
            constant.real != otherConstant.real || constant.text != otherConstant.text) {
            return false;
        }
        for (std::size_t i = 0; i < children.size(); ++i) {
            pending.emplace_back(children[i], otherChildren[i]);
        }
    }
    return true;
}

}  // namespace netloupe::megengine
