#include <gmock/gmock.h>
#include <re2/re2.h>

#include "core/analysis/weights/weight_finder.h"
#include "core/tensor/elements.h"
#include "core/tensor/text_search.h"
#include "tests/support/models.h"
#include "tests/support/temporary_folder.h"

namespace netloupe::test {
namespace {

std::string expertsFile(const std::string& name) {
    return contentOf(fixturePath("language_models/experts/" + name));
}

TEST(LanguageModels, AMixtureOfExpertsIsDrawnAndCounted) {
    const ModelPtr model = loaded(loadModel(fixturePath("language_models/experts")));
    ASSERT_TRUE(model->architecture);
    const Architecture& facts = model->architecture.value_or(Architecture());
    EXPECT_EQ(facts.parameters, 1352);
    EXPECT_EQ(facts.activeParameters, 1352 - 2 * 3 * (3 * 8 * 4));
    EXPECT_EQ(facts.cachedPerToken, 2 * 2 * 4);
    EXPECT_THAT(facts.unplaced, testing::IsEmpty());
    std::string types;
    for (const Node& node : (*model)[facts.graph].nodes) {
        types += node.op->type + ' ';
    }
    const std::string block = "RMSNorm Linear Linear Linear RoPE RoPE Attention Linear Add RMSNorm Linear Experts Add ";
    EXPECT_EQ(types, "Embedding " + block + block + "RMSNorm Linear ");
}

TEST(LanguageModels, SettingsThatDoNotFitLeaveTheTree) {
    for (const auto& [from, to] : {std::pair{R"("mixtral")", R"("unheard_of")"},
                                   {R"(layers": 2)", R"(layers": 3)"},
                                   {R"(experts": 4)", R"(experts": 8)"},
                                   {R"(value_heads": 2)", R"(value_heads": 1)"},
                                   {R"(attention_heads": 4)", R"(attention_heads": 0)"}}) {
        std::string config = expertsFile("config.json");
        ASSERT_TRUE(RE2::Replace(&config, from, to));
        const TemporaryFolder folder;
        folder.write("config.json", config);
        const ModelPtr model = loaded(loadModel(folder.write("model.safetensors", expertsFile("model.safetensors"))));
        EXPECT_EQ(model->graphs.size(), 1) << to;
        EXPECT_FALSE(model->architecture) << to;
    }
}

TEST(LanguageModels, PackedLayersDecodeToWhatTheirLibrariesPacked) {
    const ModelPtr packed = loaded(loadModel(fixturePath("language_models/packed.safetensors")));
    const ModelPtr real = loaded(loadModel(fixturePath("language_models/unpacked.safetensors")));
    ASSERT_EQ(real->graphs[0].values.size(), 6);
    for (const Value& expected : real->graphs[0].values) {
        const auto readings = WeightFinder(*packed).readingsOf(*valueNamed(packed->graphs[0], expected.name).tensor);
        ASSERT_EQ(readings.size(), 1) << expected.name;
        const TensorPtr unpacked = readings[0].weight.inStoredOrder;
        ASSERT_NE(unpacked, nullptr) << expected.name;
        EXPECT_EQ(unpacked->shape, expected.tensor->shape) << expected.name;
        EXPECT_EQ(allNumbers(*unpacked), allNumbers(*expected.tensor)) << expected.name;
    }
}

TEST(LanguageModels, AnAdapterShowsItsRankAndTargets) {
    const ModelPtr model = loaded(loadModel(fixturePath("language_models/adapter")));
    const auto* adapter = findAttributeAs<Attributes>(model->properties, "LoRA adapter");
    ASSERT_NE(adapter, nullptr);
    EXPECT_EQ(integerAttribute(*adapter, "rank", 0), 3);
    EXPECT_EQ(findAttributeAs<EnumName>(*adapter, "targets")->name, "2 × q_proj, 2 × v_proj");
}

TEST(LanguageModels, TheVocabularyAndTheChatTemplateCanBeSearched) {
    const ModelPtr model = loaded(loadModel(fixturePath("language_models/experts")));
    const auto* vocabulary = findAttributeAs<TensorPtr>(model->properties, "vocabulary");
    const auto* chatTemplate = findAttributeAs<TensorPtr>(model->properties, "chat template");
    ASSERT_TRUE(vocabulary != nullptr && chatTemplate != nullptr);
    EXPECT_EQ(findText(**vocabulary, "DOG", 5), 4);
    EXPECT_EQ(findText(**vocabulary, "bird", 0), std::nullopt);
    EXPECT_EQ(findText(**chatTemplate, "endfor", 0), 2);
}

}  // namespace
}  // namespace netloupe::test
