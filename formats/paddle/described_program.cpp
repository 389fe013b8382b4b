#include "formats/flat/flat_buffer.h"
#include "formats/paddle/program.h"
#include "formats/paddle/schema.h"
#include "formats/protobuf/proto_record.h"

namespace netloupe::paddle {
namespace {

/// Lets a table be read as a message is. The two forms have the same fields.
class FlatRecord {
public:
    explicit FlatRecord(const FlatTable& table) : table_(table) {}

    bool has(const char* field) const { return table_.has(field); }
    std::int64_t integer(const char* field) const { return table_.integer(field); }
    double real(const char* field) const { return table_.real(field); }
    std::string text(const char* field) const { return table_.text(field); }
    FlatRecord record(const char* field) const { return FlatRecord(table_.table(field)); }
    std::vector<std::int64_t> integers(const char* field) const { return table_.vector(field).integers(); }
    std::vector<float> floats(const char* field) const { return table_.vector(field).floats(); }
    std::vector<std::string> texts(const char* field) const { return table_.vector(field).texts(); }
    std::vector<FlatRecord> records(const char* field) const {
        const std::vector<FlatTable> tables = table_.vector(field).tables();
        if (!tables.empty()) {
            table_.spend(tables.size() * sizeof(Operation));
        }
        return {tables.begin(), tables.end()};
    }

private:
    FlatTable table_;
};

enum class SettingType : std::uint8_t {
    Int,
    Float,
    String,
    Ints,
    Floats,
    Strings,
    Bool,
    Bools,
    Block,
    Long,
    Blocks,
    Longs,
    Double = 15,
    Scalar
};

template <class Record>
AttributeValue valueOf(const Record& setting) {
    AttributeList texts;
    switch (static_cast<SettingType>(setting.integer("type"))) {
        case SettingType::Int: return {setting.integer("i")};
        case SettingType::Float: return {static_cast<float>(setting.real("f"))};
        case SettingType::String: return {setting.text("s")};
        case SettingType::Ints: return {setting.integers("ints")};
        case SettingType::Floats: return {setting.floats("floats")};
        case SettingType::Bool: return {setting.integer("b") != 0};
        case SettingType::Bools: return {setting.integers("bools")};
        case SettingType::Long: return {setting.integer("l")};
        case SettingType::Longs: return {setting.integers("longs")};
        case SettingType::Double: return {setting.real("float64")};
        case SettingType::Strings:
            for (std::string& text : setting.texts("strings")) {
                texts.push_back({std::move(text)});
            }
            return {std::move(texts)};
        default: break;
    }
    if constexpr (std::is_same_v<Record, ProtoRecord>) {
        const ProtoRecord scalar = setting.record("scalar");
        if (setting.has("scalar")) {
            return scalar.has("r") ? AttributeValue{scalar.real("r")}
                                   : AttributeValue{scalar.integer(scalar.has("b") ? "b" : "i")};
        }
    }
    return {};
}

template <class Record>
Operation operationOf(const Record& record) {
    Operation operation{record.text("type")};
    for (const auto& [side, arguments] : {std::pair{"inputs", &operation.inputs}, {"outputs", &operation.outputs}}) {
        for (const Record& port : record.records(side)) {
            for (std::string& variable : port.texts("arguments")) {
                arguments->push_back({port.text("parameter"), std::move(variable)});
            }
        }
    }
    for (const Record& setting : record.records("attrs")) {
        const std::string name = setting.text("name");
        if (name == "sub_block" || setting.integer("type") == static_cast<int>(SettingType::Block)) {
            operation.blocks.push_back(setting.integer(setting.has("i") ? "i" : "block_idx"));
        } else if (name == "op_namescope") {
            operation.scope = setting.text("s");
        } else if (!name.starts_with("op_")) {
            // The others say which line of Python made it, and for which pass.
            operation.attributes.push_back({name, valueOf(setting)});
        }
    }
    return operation;
}

template <class Record>
Program programOf(const Record& root) {
    constexpr std::int64_t denseTensor = 7;
    Program program;
    for (const Record& stored : root.records("blocks")) {
        Block& block = program.blocks.emplace_back();
        for (const Record& operation : stored.records("ops")) {
            block.operations.push_back(operationOf(operation));
        }
        for (const Record& variable : stored.records("vars")) {
            const Record type = variable.record("type");
            const Record tensor = type.record("dense_tensor").record("tensor");
            if (type.integer("type") == denseTensor) {
                // An unknown shape looks like that of a scalar.
                const std::vector<std::int64_t> sizes = tensor.integers("dims");
                const bool isWeight = variable.integer("persistable") != 0;
                program.variables.emplace(
                    variable.text("name"),
                    Variable{{},
                             {dtypeNumbered(tensor.integer("data_type")),
                              sizes.empty() && !isWeight ? std::nullopt : std::optional(shapeOf(sizes)),
                              {}},
                             isWeight});
            }
        }
    }
    return program;
}

}  // namespace

DataType dtypeNumbered(std::int64_t number) {
    using enum ElementType;
    static const std::map<std::int64_t, ElementType> types{
        {0, Bool},          {1, Int16},       {2, Int32},   {3, Int64},     {4, Float16},    {5, Float32},
        {6, Float64},       {20, UInt8},      {21, Int8},   {22, BFloat16}, {23, Complex64}, {24, Complex128},
        {32, Float8E4M3FN}, {33, Float8E5M2}, {36, UInt16}, {37, UInt32},   {38, UInt64}};
    return types.contains(number) ? types.at(number) : DataType::numbered(number);
}

Program readProtobufProgram(const ByteRange& file, const Progress& progress) {
    const ProtoFile parsed(schema(), "Program", file, progress);
    std::vector<Warning> truncation;
    parsed.checkLength(truncation);
    if (!truncation.empty()) {
        throw FormatError(file.size(), "the file is truncated");
    }
    return programOf(parsed.root());
}

Program readFlatProgram(const ByteRange& bytes) {
    FlatBuffer buffer(bytes);
    Program program = programOf(FlatRecord(buffer.root(liteSchema().root())));
    // The optimiser leaves the dtypes of results as it found them.
    for (auto& entry : program.variables) {
        entry.second.type.dtype = entry.second.isWeight ? entry.second.type.dtype : DataType();
    }
    return program;
}

}  // namespace netloupe::paddle
