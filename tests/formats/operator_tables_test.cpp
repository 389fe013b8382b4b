#include <algorithm>
#include <filesystem>
#include <set>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/analysis/shapes/arguments.h"
#include "core/model/meaning_record.h"
#include "core/text/plain_text.h"
#include "formats/operators/operator_table.h"
#include "resources/embedded.h"
#include "tests/support/source_files.h"
#include "tests/support/temporary_folder.h"

namespace netloupe::test {
namespace {

/// Parses all that the program parses only when a model needs it, and looks for names that would silently match
/// nothing.
class TableChecker {
public:
    /// `schema` has the names of the format's fields and enum members, if it has a schema.
    TableChecker(std::string_view rows, std::string_view rules, std::string_view schema) : rows_(rows), rules_(rules) {
        for (const std::string_view word : identifiersIn(schema)) {
            schemaWords_.insert(word);
        }
    }

    std::vector<std::string> mistakes() && {
        try {
            const OperatorTable table(rows_, rules_);
            for (const std::string_view type : table.types()) {
                for (const OperatorInfo& info : table.rowsOf(type)) {
                    std::ranges::transform(info.attributes, std::inserter(declared_, declared_.end()),
                                           &AttributeInfo::name);
                }
            }
            for (const std::string_view type : table.types()) {
                std::ranges::for_each(table.rowsOf(type), [&](const OperatorInfo& info) { checkRow(info); });
            }
            for (const RuleLine& line : ruleLinesOf(rules_)) {
                checkLine(line);
            }
        } catch (const std::logic_error& error) {
            mistakes_.emplace_back(error.what());
        }
        return std::move(mistakes_);
    }

private:
    void expect(bool holds, std::string_view problem, std::string_view text) {
        if (!holds) {
            mistakes_.push_back(fmt::format("{} '{}'", problem, text));
        }
    }

    /// Attributes are declared by the table, or else by the schema. Nothing declares those of a vendor's operators.
    void checkAttribute(const OperatorInfo& info, std::string_view name) {
        if (declared_.empty()) {
            expect(schemaWords_.empty() || schemaWords_.contains(name), "unknown attribute", name);
        } else if (info.domain.empty() || !info.attributes.empty()) {
            expect(declared_.contains(name), "unknown attribute", name);
        }
    }

    void checkMember(std::string_view word) {
        const bool isName = !word.empty() && word != MeaningCondition::unset && !parseNumber<double>(word);
        if (isName && declared_.empty() && !schemaWords_.empty()) {
            expect(schemaWords_.contains(word), "unknown member", word);
        }
    }

    template <class Answer>
    void checkConditions(const OperatorInfo& info, const MeaningCases<Answer>& cases) {
        for (const MeaningCase<Answer>& each : cases) {
            for (const MeaningCondition& condition : each.conditions) {
                if (condition.attribute != MeaningCondition::inputCount) {
                    checkAttribute(info, condition.attribute);
                }
                std::ranges::for_each(condition.words, [&](std::string_view word) { checkMember(word); });
            }
        }
    }

    void checkRoles(const OperatorInfo& info) {
        bool hasWeight = false;
        for (const auto& each : info.meaning->roles) {
            for (const RoleRecord& record : each.value) {
                hasWeight = hasWeight || record.role == InputRole::Weight;
                const bool isListed = std::ranges::count(info.inputs, record.port, &PortInfo::name) > 0;
                const bool mayBeField = schemaWords_.empty() || schemaWords_.contains(record.port);
                expect(record.port.empty() || isListed || mayBeField, "unknown port", record.port);
            }
        }
        expect(hasWeight || info.meaning->weightAxes.empty(), "there are axes but no weight for", info.type);
    }

    void checkRow(const OperatorInfo& info) {
        checkConditions(info, info.meaning->steps);
        checkConditions(info, info.meaning->roles);
        checkConditions(info, info.meaning->weightAxes);
        checkConditions(info, info.meaning->layout);
        checkRoles(info);
        // The reader of MNN makes up this mode for a loop that is a list of copies.
        if (info.domain != "LOOP") {
            checkMember(info.domain);
        }
        if (!info.rule.empty()) {
            checkRule(info);
        }
    }

    void checkRule(const OperatorInfo& info) {
        const shapes::Binding binding(info.rule);
        for (const shapes::BoundArgument& argument : binding.arguments()) {
            for (const shapes::Origins& origins : argument.alternatives) {
                for (const shapes::Origin& origin : origins) {
                    if (argument.isGiven && origin.readsAttribute()) {
                        checkAttribute(info, origin.attribute);
                        checkMember(origin.word);
                    }
                }
            }
        }
    }

    /// Even one that later lines override for all of its operators.
    void checkLine(const RuleLine& line) {
        const shapes::Binding binding(line.rule);
        std::string words(line.words);
        std::erase(words, '\n');
        std::ranges::replace(words, '\t', ' ');
        for (const std::string_view entry : split(words, ' ')) {
            const std::string ours = shapes::translated(std::string(entry.substr(0, entry.find(':'))), line.words);
            const bool isLayout = std::ranges::count(layoutNames(), ours) > 0;
            expect(isLayout || dataTypeNamed(ours).element != ElementType::Unknown, "unknown word", ours);
        }
    }

    std::string_view rows_;
    std::string_view rules_;
    std::set<std::string_view> schemaWords_;
    std::set<std::string_view> declared_;
    std::vector<std::string> mistakes_;
};

/// Those in a format's folder, and in the folders that its declaration names.
std::string schemasOf(const std::string& folder) {
    const std::string declaration = folder + ' ' + contentOf(sourcePath("formats/" + folder + "/format.cmake"));
    if (declaration.find("SCHEMAS") == std::string::npos) {
        return {};
    }
    const std::vector<std::string_view> named = identifiersIn(declaration);
    std::string text;
    for (const std::string& name : sourceFilesIn("formats")) {
        const std::filesystem::path path(name);
        if (path.extension() == ".fbs" && std::ranges::count(named, path.parent_path().filename().string()) > 0) {
            text += contentOf(path);
        }
    }
    return text;
}

TEST(OperatorTables, EveryLineOfEveryTableIsValid) {
    std::set<std::string> checked;
    for (const embedded::File& file : embedded::formatFiles()) {
        std::filesystem::path path(file.name);
        if (path.extension() != ".tsv") {
            continue;
        }
        checked.insert(path.generic_string());
        // Paddle's schema has attributes by name, and so no names of its own.
        const bool isOfFormat =
            path.stem() == "operators" && path.parent_path() != "architecture" && path.parent_path() != "paddle";
        const std::string schema = isOfFormat ? schemasOf(path.parent_path().string()) : "";
        const std::string rulesName = path.replace_extension(".rules").generic_string();
        const bool hasRules = std::ranges::count(embedded::formatFiles(), rulesName, &embedded::File::name) > 0;
        const std::string_view rules = hasRules ? embedded::formatFile(rulesName) : "";
        checked.insert(rulesName);
        EXPECT_THAT(TableChecker(file.bytes, rules, schema).mistakes(), testing::IsEmpty()) << file.name;
    }
    for (const embedded::File& file : embedded::formatFiles()) {
        EXPECT_TRUE(!file.name.ends_with(".rules") || checked.contains(std::string(file.name))) << file.name;
    }
    EXPECT_THAT(checked, testing::Contains("onnx/operators.tsv"));
}

constexpr std::string_view soundRows =
    "type\tmode\tcategory\tkind\troles\tweight\tlayout\ttraits\tinputs\n"
    "Dense\t\tlayer\tmatrix_product+relu\tx:data,matrix:weight\tout,in if flipped=1; in,out\t\tquantized\tx\n"
    "Pool\t\tpool\tunknown\tdata\t\tchannels_last if order=NHWC\n"
    "Pool\tMAX\t\tmax_pool\n";
constexpr std::string_view soundRules =
    "words\t1:float32\n"
    "Dense\tmatmul transpose_b=attribute(flipped) dtype=dtype_of(2) or \"uint8\"\n"
    "Pool\tpool\n"
    "\tkernel=shape_of(1)[1:] ceil_mode=attribute(rounding)==UP\n";

/// In the sound table and its rules, with one text replaced.
std::vector<std::string> mistakesWith(std::string_view right, std::string_view wrong) {
    std::string rows(soundRows);
    std::string rules(soundRules);
    std::string& changed = rows.find(right) != std::string::npos ? rows : rules;
    changed.replace(changed.find(right), right.size(), wrong);
    return TableChecker(rows, rules, "matrix flipped order rounding NHWC MAX UP").mistakes();
}

TEST(OperatorTables, EachKindOfMistakeIsNamed) {
    ASSERT_THAT(mistakesWith("Dense", "Dense"), testing::IsEmpty());
    const std::array<std::string_view, 3> cases[] = {
        {"\ttraits", "\ttrates", "unknown column 'trates'"},
        {"\tlayer", "\tlair", "unknown category 'lair'"},
        {"matrix_product", "matrix_prodcut", "unknown kind 'matrix_prodcut'"},
        {"+relu", "+rulu", "unknown kind 'rulu'"},
        {"max_pool", "", "no kind is stated for 'Pool'"},
        {"x:data", "x:date", "unknown role 'date'"},
        {"matrix:weight", "matirx:weight", "unknown port 'matirx'"},
        {"matrix:weight", "matrix:bias", "there are axes but no weight for 'Dense'"},
        {"out,in", "out,inn", "unknown axis 'inn'"},
        {"channels_last", "channel_last", "unknown layout 'channel_last'"},
        {"quantized", "quantised", "unknown trait 'quantised'"},
        {"flipped=1", "fliped=1", "unknown attribute 'fliped'"},
        {" if flipped=1", "", "a case without a condition hides 'in,out'"},
        {"=NHWC", "=NWHC", "unknown member 'NWHC'"},
        {"\tMAX", "\tMAXX", "unknown member 'MAXX'"},
        {"\tMAX", "\t", "a row is repeated or out of order for 'Pool'"},
        {"matmul", "matmull", "unknown rule 'matmull'"},
        {"transpose_b", "transpose_c", "matmul has no argument 'transpose_c'"},
        {"kernel=", "kernal=", "pool has no argument 'kernal'"},
        {"attribute(flipped)", "attribute(flopped)", "unknown attribute 'flopped'"},
        {"==UP", "==UPP", "unknown member 'UPP'"},
        {"shape_of", "shapes_of", "unknown source 'shapes_of'"},
        {"\"uint8\"", "\"unit8\"", "dtype cannot be '\"unit8\"'"},
        {" or ", " else ", "expected ARGUMENT=VALUE in place of 'else'"},
        {"1:float32", "1:flaot32", "unknown word 'flaot32'"},
        {"Pool\tpool", "Poll\tpool", "there is a rule but no row for 'Poll'"},
        {"Pool\tpool", "Pool@7\tpool", "there is a rule but no row for 'Pool'"},
    };
    for (const auto& [right, wrong, message] : cases) {
        EXPECT_THAT(mistakesWith(right, wrong), testing::Contains(std::string(message)));
    }
}

TEST(OperatorTables, OnlyTheOperatorsThatAreAskedForAreParsed) {
    const OperatorTable table("type\tcategory\tkind\nGood\tmath\tadd\nBad\tmath\tmisspelt\n");
    EXPECT_EQ(table.find("Good")->category, Category::Math);
    EXPECT_EQ(table.find("Good"), table.find("Good"));
    EXPECT_THROW(table.find("Bad"), std::logic_error);
}

TEST(OperatorTables, TheReferenceExplainsEveryWord) {
    const std::string reference = contentOf(sourcePath("docs/operator-tables.md"));
    const auto isExplained = [&](std::string_view word) {
        return reference.find(fmt::format("`{}`", word)) != std::string::npos;
    };
    for (const auto names : {kindNames(), traitNames(), roleNames(), weightAxisNames(), layoutNames(),
                             std::span<const std::string_view>(categoryNames)}) {
        EXPECT_THAT(std::vector(names.begin(), names.end()), testing::Each(testing::Truly(isExplained)));
    }
    for (const shapes::Rule& rule : shapes::allRules()) {
        EXPECT_TRUE(isExplained(rule.name)) << rule.name;
        EXPECT_THAT(split(rule.arguments, ' '), testing::Each(testing::Truly(isExplained))) << rule.name;
    }
}

}  // namespace
}  // namespace netloupe::test
