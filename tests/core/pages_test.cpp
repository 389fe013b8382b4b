#include "core/pages/pages.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "core/analysis/lookup.h"
#include "core/pages/search_result.h"
#include "tests/support/models.h"

namespace netloupe::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

/// As "heading/label: content".
std::vector<std::string> linesOf(const Page& page) {
    std::vector<std::string> lines;
    for (const PageSection& section : page.sections) {
        for (const PageRow& row : section.rows) {
            lines.push_back(fmt::format("{}/{}: {}", section.heading, row.label.value_or(RichText()).plainText(),
                                        row.content.plainText()));
        }
    }
    return lines;
}

/// Of the first link with that label.
template <class Target>
Target targetOf(const Page& page, std::string_view label) {
    for (const PageSection& section : page.sections) {
        for (const PageRow& row : section.rows) {
            for (const Span& span : (row.label.value_or(RichText()) + row.content).spans) {
                if (span.link && span.text == label) {
                    return std::get<Target>(*span.link);
                }
            }
        }
    }
    throw std::runtime_error(fmt::format("there is no link '{}' in {}", label, fmt::join(linesOf(page), "\n")));
}

class Pages : public testing::Test {
protected:
    void use(const ModelPtr& model) { context.findings = analyse(model); }
    Place nodeNamed(std::string_view name) const { return lookUpNode(*context.findings->model, {}, name); }
    Place valueCalled(std::string_view name) const { return lookUpValue(*context.findings->model, {}, name); }
    Page pageAt(const Place& place) const { return placePage(context, place); }

    void unfold(const Place& place, std::string_view label) {
        const auto unfolding = targetOf<Unfold>(pageAt(place), label);
        context.unfolded[unfolding.key] = unfolding.level;
    }

    PageContext context;
};

TEST_F(Pages, ANodeLinksToItsValuesNeighboursAndWeights) {
    use(loaded(loadModel(samplePath)));

    const Page page = pageAt(nodeNamed("/stem/conv/Conv"));

    EXPECT_EQ(page.title.plainText(), "■ Conv");
    EXPECT_THAT(linesOf(page), Contains("Attributes/strides: [2, 2]"));
    EXPECT_EQ(targetOf<Place>(page, "image"), valueCalled("image"));
    EXPECT_EQ(targetOf<Place>(page, "Relu"), nodeNamed("/stem/Relu"));
    EXPECT_EQ(targetOf<NamedTensor>(page, "inspect").name, "stem.conv.weight");
}

TEST_F(Pages, ANodeStartsWithShapesWeightsAndWhatWasSet) {
    use(loaded(loadModel(samplePath)));

    const Page page = pageAt(nodeNamed("/stem/conv/Conv"));

    std::vector<std::string> headings;
    std::ranges::transform(page.sections, std::back_inserter(headings), &PageSection::heading);
    EXPECT_THAT(headings, ElementsAre("", "Inputs", "Outputs", "Weights", "Attributes", "Cost", "Defaults",
                                      "In the file", testing::StartsWith("Signature")));
    EXPECT_THAT(linesOf(page), Contains(testing::StartsWith("Weights/W: stem.conv.weight")));
    EXPECT_THAT(linesOf(page), Contains("Defaults/group: 1"));
}

TEST_F(Pages, OnlyTheEndOfARangeReadsAsAWord) {
    const ModelPtr model = onnxModel(R"(
        input { name: "x" }
        initializer { name: "zero" data_type: 7 dims: 3 int64_data: [0, 0, 9] }
        initializer { name: "far" data_type: 7 dims: 3 int64_data: [9223372036854775807, 4, -9223372036854775807] }
        node { op_type: "Slice" name: "cut" input: ["x", "zero", "far"] output: "y" }
        node { op_type: "Slice" name: "old" input: "y" output: "z"
               attribute { name: "ends" type: INTS ints: [2147483647, 21474836470] } }
        node { op_type: "Min" name: "least" input: ["z", "far"] output: "w" })");
    use(model);

    EXPECT_THAT(linesOf(pageAt(nodeNamed("cut"))), Contains(HasSubstr("= [end, 4, start]")));
    EXPECT_THAT(linesOf(pageAt(nodeNamed("old"))), Contains("Attributes/ends: [end, 21474836470]"));
    EXPECT_THAT(linesOf(pageAt(nodeNamed("least"))), Contains(HasSubstr("[9223372036854775807, 4")));
    const ScenePtr scene = sceneOf(model, {.showAttributes = true});
    EXPECT_EQ(scene->boxes[scene->boxOfMember[0]].rows[1].text, "[end, 4, start]");
    EXPECT_EQ(scene->boxes[scene->boxOfMember[1]].rows[0].text, "[end, 21474836470]");
}

TEST_F(Pages, ANodeHasAReferenceOnlyIfItsFormatGivesOne) {
    use(loaded(loadModel(samplePath)));
    EXPECT_THAT(linesOf(pageAt(nodeNamed("/stem/Relu"))), Not(Contains(HasSubstr("reference"))));

    context.referenceFor = [](const OperatorInfo& info) { return Reference{"Toy", "toy:" + std::string(info.type)}; };

    EXPECT_EQ(targetOf<Reference>(pageAt(nodeNamed("/stem/Relu")), "Toy reference").address, "toy:Relu");
}

TEST_F(Pages, TheModelListsWarningsAndGraphsAndLeavesOutEmptySections) {
    use(loaded(loadModel(fixturePath("onnx/everything.textproto"))));

    const Page page = pageAt({});

    std::vector<std::string> headings;
    std::ranges::transform(page.sections, std::back_inserter(headings), &PageSection::heading);
    EXPECT_THAT(headings, ElementsAre("", "Warnings", "Inputs", "Outputs", "Metadata", "Operators", "Other graphs"));
    EXPECT_EQ(page.sections[1].rows[0].content.spans[0].tone, Tone::Warning);
    EXPECT_EQ(targetOf<Place>(page, "Twice"), Place{GraphId{3}});
}

TEST_F(Pages, AValueTellsHowItIsStored) {
    use(loaded(loadModel(fixturePath("megengine/quantised_v2.mge"))));

    const Page page = pageAt(valueCalled("u8"));

    EXPECT_EQ(page.title.plainText(), "Stored tensor");
    EXPECT_THAT(linesOf(page), testing::IsSupersetOf({"/elements: 9", "Quantisation/: real = 0.5 × (q − 100)"}));
}

TEST_F(Pages, AStackSaysWhatItsMembersAre) {
    use(loaded(loadModel(fixturePath("safetensors/model.safetensors.index.json"))));
    const GroupTree tree = buildGroupTree(*context.findings->model, mainGraph);
    const auto stack = std::ranges::find_if(tree.groups, [](const Group& group) { return group.repeats > 0; });
    ASSERT_NE(stack, tree.groups.end());

    const Page page = groupPage(context, mainGraph, tree, idAt<GroupId>(stack - tree.groups.begin()));

    EXPECT_THAT(page.subtitle.plainText(), HasSubstr("same tensor names"));
    EXPECT_THAT(linesOf(page), Contains(fmt::format("/tensors: {}", stack->memberCount)));
    EXPECT_THAT(linesOf(page), Contains(testing::StartsWith("Tensors/model.layers.")));
}

TEST_F(Pages, TextKeepsItsLinesAndLosesItsControlCharacters) {
    use(onnxModel(R"(node { op_type: "Odd" name: "n" doc_string: "<b>one</b>\n\x1btwo" })"));

    EXPECT_THAT(linesOf(pageAt(nodeNamed("n"))), Contains("In the file/description: <b>one</b>\n\\x1btwo"));
}

TEST_F(Pages, ALongTextIsCutBetweenCharactersAndCanBeCopiedWhole) {
    const std::string text = std::string(399, 'a') + "é and the rest";
    use(onnxModel(R"(node { op_type: "Odd" name: "n" doc_string: ")" + text + "\" }"));
    const Place node = nodeNamed("n");
    EXPECT_THAT(linesOf(pageAt(node)), Contains(testing::EndsWith("aa… 15 more · copy all")));
    EXPECT_EQ(targetOf<CopyText>(pageAt(node), "copy all").text(), text);

    unfold(node, "15 more");

    EXPECT_THAT(linesOf(pageAt(node)), Contains("In the file/description: " + text));
}

TEST_F(Pages, EveryItemOfALongListCanBeReachedInParts) {
    std::string graph;
    for (int input = 0; input < 350; ++input) {
        graph += fmt::format(R"(input {{ name: "x{}" }})", input);
    }
    use(onnxModel(graph));
    EXPECT_LT(linesOf(pageAt({})).size(), 60);

    unfold({}, "310 more");
    unfold({}, "50 more");

    EXPECT_EQ(targetOf<Place>(pageAt({}), "x349"), valueCalled("x349"));
    EXPECT_THAT(linesOf(pageAt({})), Not(Contains(HasSubstr("x299"))));
    unfold({}, "300 earlier");
    EXPECT_THAT(linesOf(pageAt({})), Contains(HasSubstr("x299")));
}

TEST_F(Pages, ASearchResultSaysWhatAndWhere) {
    use(loaded(loadModel(fixturePath("onnx/everything.textproto"))));

    const SearchResultText text = searchResultText(*context.findings->model, *Shapes::none(), {nodeNamed("/a.0/Conv")});

    EXPECT_EQ(text.name, "/a.0/Conv");
    EXPECT_EQ(text.detail, "Conv · main › a.0");
}

}  // namespace

}  // namespace netloupe::test
