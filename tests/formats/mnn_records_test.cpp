
#include <cstring>

#include "core/analysis/shapes/shapes.h"
#include "tests/support/flat_files.h"
#include "tests/support/models.h"

namespace netloupe::test {

namespace {

ModelPtr netOf(const std::string& operators, const std::string& more = {}) {
    return loaded(loadBytes(flatBytes(
        "mnn/mnn", "{tensorName: ['a', 'b', 'c', 'd', 'e', 'f'], oplists: [" + operators + "]," + more + "}")));
}

const Tensor& packedConstant(ModelPtr& model, const std::string& fields) {
    model = netOf("{type: Const, outputIndexes: [0], main_type: Blob, main: {dataFormat: NC4HW4," + fields + "}}");
    return *model->graphs[0].values.at(0).tensor;
}

std::vector<std::string> inputPortsOf(const Node& node) {
    std::vector<std::string> names;
    for (std::size_t position = 0; position < node.inputs.size(); ++position) {
        names.push_back(portLabel(node.op->inputPorts, position));
    }
    return names;
}

TEST(MnnRecords, APackedConstantReadsInItsLogicalOrder) {
    // As MNN 3.6.1 saves the numbers from 0 up, with two items in the batch and two channels of padding.
    ModelPtr model;
    const Tensor& tensor = packedConstant(model, R"(dims: [2, 6, 1, 2], float32s: [0, 2, 4, 6, 1, 3, 5, 7,
        12, 14, 16, 18, 13, 15, 17, 19, 8, 10, 0, 0, 9, 11, 0, 0, 20, 22, 0, 0, 21, 23, 0, 0])");
    const std::vector<double> numbers = allNumbers(tensor);
    ASSERT_EQ(numbers.size(), 24);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        EXPECT_EQ(numbers[i], i);
    }
    EXPECT_EQ(tensor.storedBytes, 128);
    EXPECT_THAT(model->warnings, testing::IsEmpty());
    EXPECT_THAT(allNumbers(packedConstant(model, "dims: [3], float32s: [1, 2, 3]")), testing::ElementsAre(1, 2, 3));
}

TEST(MnnRecords, PortsFollowTheFormOfTheOperator) {
    const auto portsWith = [](const std::string& fields) {
        return inputPortsOf(netOf("{outputIndexes: [5], " + fields + '}')->graphs[0].nodes.at(0));
    };
    const std::string slice = "type: StridedSlice, inputIndexes: [0, 1, 2, 3, 4], main_type: StridedSliceParam, main: ";
    EXPECT_THAT(portsWith(slice + "{fromType: 1}"), testing::ElementsAre("x", "begin", "end", "axes", "steps"));
    EXPECT_THAT(portsWith(slice + "{}"), testing::ElementsAre("x", "begin", "end", "strides", "updates"));
    EXPECT_THAT(portsWith(R"(type: Deconvolution, inputIndexes: [0, 1], main_type: Convolution2D,
                             main: {common: {outputCount: 1, hasOutputShape: true}, weight: [1], bias: [0]})"),
                testing::ElementsAre("x", "output_shape", "weight", "bias"));
}

TEST(MnnRecords, AScatterKeepsItsNameAndKind) {
    const ModelPtr model =
        netOf("{type: ScatterElements, outputIndexes: [0], main_type: BinaryOp, main: {opType: MUL}}");
    EXPECT_EQ(model->graphs[0].nodes.at(0).shownType(), "ScatterElements");
}

TEST(MnnRecords, AStaticModelHasTheShapesThatItStores) {
    const ModelPtr model = netOf(R"(
        {type: Input, outputIndexes: [0], main_type: Input, main: {dims: [1, 4, 8, 8]}},
        {type: Interp, inputIndexes: [0], outputIndexes: [1], main_type: Interp, main: {widthScale: 0.5, heightScale: 0.5}},
        {type: Reduction, inputIndexes: [1], outputIndexes: [2], main_type: ReductionParam, main: {dim: [1]}})",
                                 "usage: INFERENCE_STATIC, extraTensorDescribe: [{index: 1, blob: {dims: [1, 4, 16, "
                                 "16]}}, {index: 2, blob: {}}]");
    const ShapesPtr shapes = inferShapes(*model);
    EXPECT_THAT(shapes->warnings, testing::IsEmpty());
    EXPECT_EQ(shapes->typeOf(valueNamed(model->graphs[0], "c")).shape, Shape());
}

TEST(MnnRecords, TheGpuLibraryOfAnOldFileIsShown) {
    // The slot has another type today, so the library is written by itself and an empty model is made to point at it.
    const std::string library = flatBytes(
        "mnn/mnn", "{pipeline: [{key: 'blur', openclKernel: 'void f()'}], name: 'mine'}", "GpuLibraryBefore120");
    std::string file =
        flatBytes("mnn/mnn", "{tensorName: ['a'], oplists: [{type: Input, outputIndexes: [0]}], extraInfo: {}}");
    const auto numberAt = [](const std::string& bytes, std::size_t at, auto number) {
        std::memcpy(&number, &bytes[at], sizeof(number));
        return number;
    };
    const std::uint32_t root = numberAt(file, 0, std::uint32_t{});
    const std::uint32_t slot = root + numberAt(file, root - numberAt(file, root, std::int32_t{}) + 8, std::uint16_t{});
    file.replace(slot, 4,
                 littleEndian(static_cast<std::uint32_t>(file.size() + numberAt(library, 0, std::uint32_t{}) - slot)));
    const ModelPtr model = loaded(loadBytes(file + library));
    const auto* shown = findAttributeAs<Attributes>(model->properties, "gpulibrary");
    ASSERT_NE(shown, nullptr);
    EXPECT_EQ(*findAttributeAs<std::string>(*shown, "name"), "mine");
    const Attributes& pipeline = *findAttributeAs<AttributeList>(*shown, "pipeline")->at(0).as<Attributes>();
    EXPECT_EQ(*findAttributeAs<std::string>(pipeline, "openclKernel"), "void f()");
    EXPECT_EQ(model->formatVersion, "");
}

}  // namespace

}  // namespace netloupe::test
