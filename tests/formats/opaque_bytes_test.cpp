#include <fmt/format.h>

#include "core/analysis/diff/comparison.h"
#include "core/tensor/value_text.h"
#include "formats/registry.h"
#include "tests/support/flat_files.h"
#include "tests/support/models.h"

namespace netloupe::test {

namespace {

ModelPtr modelWithCustomOptions(const std::string& bytes) {
    const std::string json = fmt::format(R"({{operator_codes: [{{builtin_code: CUSTOM, custom_code: "Program"}}],
        subgraphs: [{{operators: [{{custom_options: [{}]}}]}}]}})",
                                         byteList(bytes));
    return loaded(loadBytes(flatBytes("tflite/tflite", json), formatWithId("tflite")));
}

TEST(OpaqueBytes, AreShownInHexadecimal) {
    const ModelPtr model = modelWithCustomOptions("\x01\xff\x10");
    const AttributeValue& options = model->graphs[0].nodes.at(0).attributes.at(0).value;
    EXPECT_EQ(attributeText(*model, options, 8), "3 bytes: 01 ff 10");
    EXPECT_EQ(attributeText(*model, options, 2), "3 bytes: 01 ff …");
}

TEST(OpaqueBytes, AreComparedBeyondWhatIsShown) {
    const std::string start(OpaqueBytes::mostShown + 10, '\x7f');
    const ModelPtr model = modelWithCustomOptions(start + 'a');
    EXPECT_EQ(model->graphs[0].nodes.at(0).attributes.at(0).value.as<OpaqueBytes>()->head().size(),
              OpaqueBytes::mostShown);
    EXPECT_FALSE(compareModels(model, modelWithCustomOptions(start + 'a')).differs());
    EXPECT_TRUE(compareModels(model, modelWithCustomOptions(start + 'b')).differs());
}

}  // namespace

}  // namespace netloupe::test
