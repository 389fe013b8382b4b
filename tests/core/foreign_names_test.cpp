#include <algorithm>
#include <cctype>
#include <set>

#include <gmock/gmock.h>

#include "core/text/plain_text.h"
#include "formats/operators/operator_table.h"
#include "formats/registry.h"
#include "resources/embedded.h"
#include "tests/support/source_files.h"
#include "tests/support/temporary_folder.h"

namespace netloupe::test {
namespace {

bool isCapital(unsigned char letter) {
    return std::isupper(letter) != 0;
}

/// Finds the names of formats and operators in C++ source. Many operators are named by an ordinary word, such as Add.
/// Those count only as a whole string, or with their capital in the middle of a comment's sentence.
class ForeignNames {
public:
    ForeignNames() {
        for (const Format& format : allFormats()) {
            formats_.insert(std::string(format.id));
        }
        for (const embedded::File& file : embedded::formatFiles()) {
            if (file.name.ends_with(".tsv")) {
                for (const std::string_view type : OperatorTable(file.bytes).types()) {
                    operators_.insert(type);
                }
            }
        }
    }

    std::vector<std::string> in(std::string_view source) const {
        std::vector<std::string> found;
        for (const std::string_view line : split(source, '\n')) {
            findFormats(line, found);
            const std::size_t commentStart = std::min(line.find("//"), line.size());
            findInComment(line.substr(commentStart), found);
            const std::vector<std::string_view> parts = split(line.substr(0, commentStart), '"');
            for (std::size_t quoted = 1; quoted < parts.size(); quoted += 2) {
                findInString(parts[quoted], parts[quoted - 1].ends_with("tr("), found);
            }
        }
        return found;
    }

private:
    /// Names in lower case are left out, since kinds and rules share them.
    bool isOperator(std::string_view word) const {
        return operators_.contains(word) && std::ranges::any_of(word, isCapital);
    }
    bool isNoOrdinaryWord(std::string_view word) const {
        return isOperator(word) && std::ranges::any_of(word.substr(1), isCapital);
    }

    /// A short name must be a word of its own, since "ort" is in "sort".
    void findFormats(std::string_view line, std::vector<std::string>& found) const {
        const std::string lowered = lowerCase(line);
        const std::vector<std::string_view> words = identifiersIn(lowered);
        for (const std::string& name : formats_) {
            const bool isShort = name.size() < 4;
            if (isShort ? std::ranges::count(words, name) > 0 : lowered.find(name) != std::string::npos) {
                found.push_back(name);
            }
        }
    }

    void findInComment(std::string_view comment, std::vector<std::string>& found) const {
        for (const std::string_view word : identifiersIn(comment)) {
            const std::string_view before = comment.substr(0, word.data() - comment.data());
            const auto lastMark = static_cast<unsigned char>(before[before.find_last_not_of(' ')]);
            const bool isMidSentence = std::islower(lastMark) != 0 || lastMark == ',';
            if (isNoOrdinaryWord(word) || (isMidSentence && isOperator(word) && !ourTypes_.contains(word))) {
                found.emplace_back(word);
            }
        }
    }

    void findInString(std::string_view text, bool isTranslated, std::vector<std::string>& found) const {
        const bool isLabel = isTranslated || labels_.contains(text);
        for (const std::string_view word : identifiersIn(text)) {
            if (isNoOrdinaryWord(word) || (word == text && isOperator(word) && !isLabel)) {
                found.emplace_back(word);
            }
        }
    }

    /// The formats' identifiers are added to these other names of theirs.
    std::set<std::string> formats_{"tensorflow", "mindspore", "torch", "tensorrt", "ggml"};
    std::set<std::string_view> operators_;
    std::set<std::string_view> ourTypes_{"Call", "Shape"};
    std::set<std::string_view> labels_{"Input"};
};

TEST(ForeignNames, NoFileOfCoreOrAppNamesAnOperatorOrAFormat) {
    const ForeignNames names;
    for (const char* folder : {"core", "app"}) {
        const std::vector<std::string> paths = sourceFilesIn(folder);
        EXPECT_GT(paths.size(), 50);
        for (const std::string& path : paths) {
            // Our own words for layers are the field's usual ones, which some formats use too.
            if (!path.ends_with("core/layers/vocabulary.cpp")) {
                EXPECT_THAT(names.in(contentOf(path)), testing::IsEmpty()) << path;
            }
        }
    }
}

TEST(ForeignNames, AreFoundInCodeStringsAndComments) {
    using testing::ElementsAre;
    const ForeignNames names;
    EXPECT_THAT(names.in(R"(node.type == "Shape" || node.type == "CONV_2D")"), ElementsAre("Shape", "CONV_2D"));
    EXPECT_THAT(names.in(R"(tr("Fold DequantizeLinear nodes"))"), ElementsAre("DequantizeLinear"));
    EXPECT_THAT(names.in("int x;  // MatMul is left, as is a Conv."), ElementsAre("MatMul", "Conv"));
    EXPECT_THAT(names.in("saveOnnxPart();\n/// As in MNN."), ElementsAre("onnx", "mnn"));
    EXPECT_THAT(names.in(R"(sort(tr("Copy"), OperatorKind::Add);  // Split it. Add one.)"), testing::IsEmpty());
}

}  // namespace
}  // namespace netloupe::test
