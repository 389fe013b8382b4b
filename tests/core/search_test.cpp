#include "core/analysis/search.h"

#include "tests/support/models.h"

namespace netloupe::test {
namespace {

using testing::ElementsAre;

std::vector<std::string> foundInSample(std::string_view query, bool expressions = false) {
    static const ModelPtr model = loaded(loadModel(samplePath));
    static const SearchIndex index(*model);
    std::vector<std::string> names;
    for (const Place& place : index.find(query, expressions)) {
        names.push_back(place.node != noNode ? model->graphs[0][place.node].name : model->graphs[0][place.value].name);
    }
    return names;
}

TEST(Search, PutsAnExactNameFirst) {
    EXPECT_THAT(foundInSample("/MIXED/relu"), testing::SizeIs(6));
    EXPECT_EQ(foundInSample("/MIXED/relu").at(0), "/mixed/Relu");
}

TEST(Search, CombinesFields) {
    EXPECT_THAT(foundInSample("type:conv attr:strides=[4,4]"), ElementsAre("/embed/patches/Conv"));
    EXPECT_THAT(foundInSample("shape:16,3,3,3"), ElementsAre("stem.conv.weight"));
    EXPECT_THAT(foundInSample("dtype:int64 name:head"), ElementsAre("head.axes"));
    EXPECT_THAT(foundInSample("scope:layers.5/mlp Gelu"), ElementsAre("/encoder/layers.5/mlp/Gelu"));
    EXPECT_THAT(foundInSample("@0"), ElementsAre("/stem/conv/Conv", "image"));
}

TEST(Search, TakesRegularExpressions) {
    EXPECT_THAT(foundInSample(R"(name:^/residual\.[02]/add$)", true),
                ElementsAre("/residual.0/Add", "/residual.2/Add"));
    EXPECT_THROW(foundInSample("(", true), Error);
}

}  // namespace
}  // namespace netloupe::test
