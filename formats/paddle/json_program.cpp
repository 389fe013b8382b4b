#include "core/model/errors.h"
#include "formats/json/json_attributes.h"
#include "formats/json/json_document.h"
#include "formats/paddle/program.h"

namespace netloupe::paddle {
namespace {

std::string kindOf(const JsonValue& record) {
    return record.at("#").get<std::string>();
}

std::string variableIn(const JsonValue& record) {
    return '%' + std::to_string(integerIn(record.at("%")));
}

ValueType typeIn(const JsonValue& type) {
    static const std::map<std::string, std::string> names{
        {"f32", "float32"}, {"f16", "float16"},   {"f64", "float64"},    {"bf16", "bfloat16"},
        {"i8", "int8"},     {"ui8", "uint8"},     {"i16", "int16"},      {"i32", "int32"},
        {"i64", "int64"},   {"c64", "complex64"}, {"c128", "complex128"}};
    if (!type.is_object() || !kindOf(type).ends_with("t_dtensor")) {
        return {};
    }
    std::string name = kindOf(type.at("D").at(0));
    name.erase(0, name.find('_') + 1);
    return {dataTypeNamed(names.contains(name) ? names.at(name) : name), shapeOf(integersIn(type.at("D").at(1))), {}};
}

AttributeValue settingIn(const JsonValue& setting) {
    const JsonValue& content = memberOf(setting, "D");
    if (!content.is_array() || content.empty() || !content[0].is_object()) {
        // A scalar is its dtype and then its value.
        return attributeFromJson(kindOf(setting).ends_with("a_scalar") && content.is_array() ? content.back()
                                                                                             : content);
    }
    JsonValue plain = JsonValue::array();
    for (const JsonValue& item : content) {
        plain.push_back(memberOf(item, "D").is_primitive() ? memberOf(item, "D") : JsonValue());
    }
    return attributeFromJson(plain);
}

class JsonProgramReader {
public:
    Program program;

    std::int64_t addBlock(const JsonValue& stored, int depth) {
        constexpr int deepest = 64;
        if (depth > deepest) {
            throw FormatError("its blocks are nested more than " + std::to_string(deepest) + " deep");
        }
        const std::int64_t number = std::ssize(program.blocks);
        program.blocks.emplace_back();
        Block block;
        for (const JsonValue& argument : memberOf(stored, "args")) {
            block.arguments.push_back(
                '%' + std::to_string(integerIn(argument.contains("%") ? argument.at("%") : argument.at("#"))));
            program.variables[block.arguments.back()].type = typeIn(memberOf(argument, "TT"));
        }
        for (const JsonValue& record : stored.at("ops")) {
            block.operations.push_back(operationOf(record, depth));
        }
        program.blocks[number] = std::move(block);
        return number;
    }

private:
    void addResult(Operation& operation, const JsonValue& result) {
        operation.outputs.push_back({{}, variableIn(result)});
        program.variables[operation.outputs.back().variable].type = typeIn(memberOf(result, "TT"));
    }

    Operation operationOf(const JsonValue& record, int depth) {
        Operation operation{kindOf(record)};
        if (operation.type == "p") {
            addResult(operation, record.at("O"));
            Variable& weight = program.variables[operation.outputs[0].variable];
            weight = {record.at("A").at(3).get<std::string>(), weight.type, true};
            return operation;
        }
        for (const JsonValue& input : memberOf(record, "I")) {
            operation.inputs.push_back({{}, integerIn(input.at("%")) == 0 ? "" : variableIn(input)});
        }
        for (const JsonValue& result : memberOf(record, "O")) {
            addResult(operation, result);
        }
        for (const JsonValue& setting : memberOf(record, "A")) {
            Attribute attribute{setting.at("N").get<std::string>(), settingIn(setting.at("AT"))};
            if (attribute.name == "struct_name" && attribute.value.as<std::string>() != nullptr) {
                operation.scope = *attribute.value.as<std::string>();
            } else {
                operation.attributes.push_back(std::move(attribute));
            }
        }
        if (const auto* name = findAttributeAs<std::string>(operation.attributes, "name");
            name != nullptr && operation.type.ends_with(".data") && !operation.outputs.empty()) {
            program.variables[operation.outputs[0].variable].name = *name;
        }
        for (const JsonValue& region : memberOf(record, "regions")) {
            for (const JsonValue& block : region.at("blocks")) {
                operation.blocks.push_back(addBlock(block, depth + 1));
            }
        }
        return operation;
    }
};

}  // namespace

Program readJsonProgram(const ByteRange& file) {
    JsonProgramReader reader;
    readJson(file, [&](const JsonValue& json) {
        reader.addBlock(json.at("program").at("regions").at(0).at("blocks").at(0), 0);
    });
    return std::move(reader.program);
}

}  // namespace netloupe::paddle
