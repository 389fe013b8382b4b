#include <numeric>
#include <random>

#include <fmt/format.h>

#include "core/analysis/weight_list.h"
#include "core/analysis/weights/reading_text.h"
#include "core/analysis/weights/weight_finder.h"
#include "core/tensor/stored_data.h"
#include "core/tensor/views.h"
#include "tests/support/models.h"
#include "tests/support/onnx_text.h"
#include "tests/support/quantised_text.h"

namespace netloupe::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<Reading> readingsOfW(const Model& model) {
    return WeightFinder(model).readingsOf(*valueNamed(model.graphs[0], "w").tensor);
}

/// Of the only reading of the tensor "w".
std::vector<double> realW(const std::string& graph) {
    const ModelPtr model = contribModel(graph);
    const std::vector<Reading> readings = readingsOfW(*model);
    EXPECT_EQ(readings.size(), 1);
    EXPECT_EQ(readings.at(0).weight.problem, "");
    return allNumbers(*readings.at(0).weight.inStoredOrder);
}

std::string problemOfW(const std::string& graph) {
    return readingsOfW(*contribModel(graph)).at(0).weight.problem;
}

/// Of the second input of the last node.
LogicalWeight lastWeightOf(const Model& model) {
    return WeightFinder(model)
        .weightAt(Place::of(mainGraph, idAt<NodeId>(model.graphs[0].nodes.size() - 1)), 1)
        .value();
}

const std::string square = piece::codes("w", "2,2", "1,2,3,4");
const std::string twoScales = piece::reals("s", "2", "1,10");

TEST(LogicalWeights, ScalesOfAnOperatorLieAlongItsOutputs) {
    using namespace piece;
    const std::string parts =
        square + twoScales + codes("z", "2", "0,1") + reals("one", "", "1") + codes("none", "", "0");
    EXPECT_THAT(realW(parts + node("QLinearMatMul", "x,one,none,w,s,z,one,none", "y")), ElementsAre(1, 10, 3, 30));
    EXPECT_THAT(realW(parts + contrib("QGemm", "x,one,none,w,s,z", "y", number("transB", 1))),
                ElementsAre(1, 2, 20, 30));
    EXPECT_THAT(realW(parts + contrib("DynamicQuantizeMatMul", "x,w,s", "y")), ElementsAre(1, 20, 3, 40));
    EXPECT_THAT(realW(parts + contrib("QAttention", "x,w,b,one,s", "y")), ElementsAre(1, 20, 3, 40));
}

TEST(LogicalWeights, ABiasHasTheScaleOfTheProducts) {
    using namespace piece;
    const std::string parts =
        codes("w", "2", "4,6", 6) + twoScales + reals("half", "", "0.5") + codes("f", "2,1,1", "1,1");
    EXPECT_THAT(realW(parts + node("QLinearConv", "x,half,z,f,s,z,half,z,w", "y")), ElementsAre(2, 30));
    EXPECT_THAT(
        realW(parts + contrib("QGemm", "x,half,z,f,s,z,w", "y", "attribute { name: 'alpha' type: FLOAT f: 2 }")),
        ElementsAre(4, 60));
}

TEST(LogicalWeights, RecurrentScalesGoByDirection) {
    using namespace piece;
    const std::string parts =
        codes("w", "2,1,2", "1,2,3,4") + twoScales + reals("t", "2,2", "1,2,3,4") + codes("z", "2", "0,0");
    EXPECT_THAT(realW(parts + contrib("DynamicQuantizeLSTM", "x,w,r,,,,,,s,z,t,z", "y")), ElementsAre(1, 2, 30, 40));
    EXPECT_THAT(realW(parts + contrib("DynamicQuantizeLSTM", "x,v,w,,,,,,s,z,t,z", "y")), ElementsAre(1, 4, 9, 16));
}

TEST(LogicalWeights, TheScaleOfAnIntegerProductFollowsIt) {
    using namespace piece;
    const std::string product =
        square + twoScales + node("MatMulInteger", "q,w", "sums") + node("Cast", "sums", "f", number("to", 1));
    const std::string dynamic = node("DynamicQuantizeLinear", "x", "q,xs,xz") + product;
    EXPECT_THAT(realW(dynamic + node("Mul", "xs,s", "both") + node("Mul", "f,both", "y")), ElementsAre(1, 20, 3, 40));
    EXPECT_THAT(realW(dynamic + node("Mul", "s,f", "g") + node("Mul", "g,xs", "y")), ElementsAre(1, 20, 3, 40));
    EXPECT_THAT(problemOfW(dynamic + node("Mul", "f,s", "y")), HasSubstr("not known"));

    const std::string fixed = reals("xs", "", "0.5") + node("QuantizeLinear", "x,xs", "q") + product;
    EXPECT_THAT(realW(fixed + node("Mul", "s,xs", "both") + node("Mul", "f,both", "y")), ElementsAre(1, 20, 3, 40));
    EXPECT_THAT(realW(fixed + node("Mul", "f,s", "y")), ElementsAre(2, 40, 6, 80)) << "the two scales are joined";
}

TEST(LogicalWeights, KeepTheStoredOrderThroughTransposesAndReshapes) {
    using namespace piece;
    const std::string turned = square + twoScales + node("Transpose", "w", "t") + node("DequantizeLinear", "t,s", "d") +
                               node("MatMul", "x,d", "y");
    EXPECT_THAT(realW(turned), ElementsAre(1, 2, 30, 40));
    const ModelPtr model = contribModel(turned);
    EXPECT_THAT(allNumbers(*lastWeightOf(*model).values), ElementsAre(1, 30, 2, 40));
    EXPECT_THAT(allNumbers(*lastWeightOf(*model).inCommonOrder()), ElementsAre(1, 2, 30, 40));
    EXPECT_EQ(lastWeightOf(*model).steps.size(), 2);

    EXPECT_THAT(realW(codes("w", "4", "1,2,3,4") + twoScales + integers("to", "2", "-1,2") +
                      node("Reshape", "w,to", "r") + node("DequantizeLinear", "r,s", "y")),
                ElementsAre(1, 20, 3, 40));
}

TEST(LogicalWeights, ATableIsDequantisedAfterItsLookup) {
    using namespace piece;
    const std::string lookup = square + twoScales + input("x", "batch,2", 7) + node("Gather", "w,x", "rows");
    EXPECT_THAT(realW(lookup + node("DequantizeLinear", "rows,s", "y", number("axis", 2))), ElementsAre(1, 20, 3, 40));
    EXPECT_THAT(realW(lookup + node("Cast", "rows", "f", number("to", 1)) + node("Mul", "f,s", "y")),
                ElementsAre(1, 20, 3, 40));
    EXPECT_THAT(problemOfW(lookup + node("DequantizeLinear", "rows,s", "y", number("axis", 1))), HasSubstr("picked"));
}

TEST(LogicalWeights, ArithmeticOnCastCodesDequantises) {
    using namespace piece;
    EXPECT_THAT(realW(square + reals("s", "2,1", "1,10") + reals("z", "", "1") +
                      node("Cast", "w", "f", number("to", 1)) + node("Sub", "f,z", "g") + node("Mul", "s,g", "y")),
                ElementsAre(0, 1, 20, 30));
}

TEST(LogicalWeights, AreRoundedAsTheGraphRoundsThem) {
    using namespace piece;
    const ModelPtr paired = contribModel(reals("w", "4,1", "0.25,0.75,-3,500") + reals("s", "", "0.5") +
                                         node("QuantizeLinear", "w,s", "q") + node("DequantizeLinear", "q,s", "d") +
                                         node("MatMul", "x,d", "y"));
    EXPECT_THAT(allNumbers(*lastWeightOf(*paired).values), ElementsAre(0, 1, 0, 127.5));
    EXPECT_THAT(readingsOfW(*paired), testing::IsEmpty()) << "what is stored is real";

    const ModelPtr halved =
        contribModel(reals("w", "1,1", "2049") + node("Cast", "w", "h", number("to", 10)) + node("MatMul", "x,h", "y"));
    EXPECT_THAT(allNumbers(*lastWeightOf(*halved).values), ElementsAre(2048));
}

TEST(LogicalWeights, BlockedMatricesUnpackToInputsByOutputs) {
    using namespace piece;
    const std::string sizes = number("K", 3) + number("N", 2) + number("block_size", 2);
    const std::string parts = codes("w", "2,2,1", "0x98,0x0A,0x21,0x03", 2) + reals("s", "4", "1,10,2,20");
    EXPECT_THAT(realW(parts + contrib("MatMulNBits", "x,w,s", "y", sizes)), ElementsAre(0, -14, 1, -12, 20, -100));
    EXPECT_THAT(realW(parts + codes("z", "2", "0x98,0x10", 2) + contrib("MatMulNBits", "x,w,s,z", "y", sizes)),
                ElementsAre(0, 2, 1, 4, 10, 40));
    EXPECT_THAT(realW(parts + reals("z", "2,2", "0.5,0,0,0") + contrib("MatMulNBits", "x,w,s,z", "y", sizes)),
                ElementsAre(7.5, 2, 8.5, 4, 100, 60));
    EXPECT_THAT(realW(parts + codes("g", "3", "1,0,0", 6) + contrib("MatMulNBits", "x,w,s,,g", "y", sizes)),
                ElementsAre(0, -140, 1, -12, 2, -10));
    EXPECT_THAT(problemOfW(parts + contrib("MatMulNBits", "x,w,s", "y", sizes + number("bits", 8))),
                HasSubstr("cannot hold"));

    const std::string threeBits = number("K", 4) + number("N", 1) + number("block_size", 8) + number("bits", 3);
    EXPECT_THAT(realW(codes("w", "1,1,3", "0xC1,0x0B,0", 2) + reals("s", "1", "1") +
                      contrib("MatMulNBits", "x,w,s", "y", threeBits)),
                ElementsAre(-3, -4, 3, 1));
}

TEST(LogicalWeights, CodebooksAndPackedTablesUnpack) {
    using namespace piece;
    const std::string sizes = number("K", 2) + number("N", 2) + number("block_size", 2) + number("quant_type", 0);
    EXPECT_THAT(realW(codes("w", "2", "0x35,0xB7", 2) + twoScales + contrib("MatMulBnb4", "x,w,s", "y", sizes)),
                ElementsAre(1, -10, 0.5, 2.5));
    EXPECT_THAT(realW(codes("w", "2,1", "0x9A,0x76", 2) + reals("s", "2,1", "1,10") +
                      contrib("GatherBlockQuantized", "w,x,s", "y")),
                ElementsAre(2, 1, -20, -10));
}

TEST(LogicalWeights, BlockedFiltersUnpackOnlyIfThePaddingTellsTheBlock) {
    using namespace piece;
    const std::string convolution = node("Conv", "x,w", "y", "domain: 'com.microsoft.nchwc'");
    const std::vector<double> eight = realW(weight("w", "8,2,1,1") + convolution);
    EXPECT_THAT(std::span(eight).first(4), ElementsAre(0, 8, 1, 9));
    EXPECT_THAT(problemOfW(weight("w", "16,2,1,1") + convolution), HasSubstr("8 or 16"));
    const std::vector<double> sixteen =
        realW(weight("w", "16,2,1,1") + convolution +
              node("ReorderOutput", "y", "z", "domain: 'com.microsoft.nchwc'" + number("channels", 4)));
    EXPECT_THAT(std::span(sixteen).first(4), ElementsAre(0, 16, 1, 17));
}

TEST(LogicalWeights, EachDistinctScaleIsAReading) {
    using namespace piece;
    const ModelPtr model = contribModel(
        codes("w", "2", "1,2") + reals("s", "", "0.5") + reals("same", "", "0.5") + reals("t", "", "100") +
        node("DequantizeLinear", "w,s", "a") + node("DequantizeLinear", "w,same", "b") +
        node("If", "x", "c", body("then_branch", node("DequantizeLinear", "w,t", "inner") + output("inner"))));
    const std::vector<Reading> readings = readingsOfW(*model);
    ASSERT_EQ(readings.size(), 2);
    EXPECT_EQ(usersText(*model, readings[0]), "to_a, to_b");
    EXPECT_EQ(formulaOf(readings[1].weight), "real = 100 × q");

    std::vector<WeightEntry> weights = listWeights(*model);
    scanWeights(*model, weights, {});
    scanWeights(*model, weights, {});
    ASSERT_EQ(weights.size(), 5);
    EXPECT_EQ(weights[0].statistics->highest, 1);
    EXPECT_EQ(weights[1].statistics->highest, 200);
    EXPECT_EQ(weights[1].flags(), "reading 2 of 2");
}

TEST(LogicalWeights, AScanSaysWhenItHasOnlyTheCodes) {
    const ModelPtr model = contribModel(square + piece::node("DequantizeLinear", "w,x", "y"));
    std::vector<WeightEntry> weights = listWeights(*model);
    scanWeights(*model, weights, {});
    EXPECT_EQ(weights.at(0).flags(), "as stored");
    EXPECT_THAT(weights[0].problem, HasSubstr("'x', which is not stored"));
}

TensorPtr counting(const std::vector<std::int64_t>& shape) {
    std::vector<std::int32_t> numbers(*elementCountOf(shape));
    std::iota(numbers.begin(), numbers.end(), 0);
    return reshaped(vectorOf(ElementType::Int32, numbers), shape);
}

TEST(LogicalWeights, TheCommonOrderJoinsGroupsAndBlocks) {
    using enum WeightAxis;
    const TensorPtr blocked =
        LogicalWeight{.values = counting({2, 1, 3, 2, 2}), .axes = {Out, In, Kernel, In, Out}}.inCommonOrder();
    EXPECT_THAT(blocked->shape, ElementsAre(4, 2, 3));
    EXPECT_THAT(std::span<const double>(allNumbers(*blocked)).first(7), ElementsAre(0, 4, 8, 2, 6, 10, 1));
    EXPECT_THAT((LogicalWeight{.values = counting({2, 3, 5}), .axes = {Group, Out, In}}.inCommonOrder()->shape),
                ElementsAre(6, 5));
    EXPECT_THAT((LogicalWeight{.values = counting({2, 3, 5}), .axes = {Group, In, Out}}.inCommonOrder()->shape),
                ElementsAre(5, 6));
}

void expectPermutedElement(NumberReader& reader, const std::vector<std::int64_t>& shape,
                           const std::vector<std::size_t>& order, std::uint64_t element) {
    std::uint64_t expected = 0;
    std::uint64_t rest = element;
    for (std::size_t axis = order.size(); axis-- > 0; rest /= shape[order[axis]]) {
        expected += rest % shape[order[axis]] * *elementCountOf(std::span(shape).subspan(order[axis] + 1));
    }
    ASSERT_EQ(reader.read(element, 1)[0], expected);
}

TEST(TensorViews, PermutationsHoldForAnyShapeAndOrder) {
    std::mt19937 chance(1);
    for (int round = 0; round < 100; ++round) {
        std::vector<std::int64_t> shape(1 + chance() % 5);
        std::ranges::generate(shape, [&] { return 1 + chance() % 4; });
        std::vector<std::size_t> order(shape.size());
        std::iota(order.begin(), order.end(), 0);
        std::shuffle(order.begin(), order.end(), chance);
        const TensorPtr result = permuted(counting(shape), order);
        NumberReader reader(*result, {});
        for (std::uint64_t element = 0; element < result->elementCount(); ++element) {
            expectPermutedElement(reader, shape, order, element);
        }
        EXPECT_EQ(allNumbers(*permuted(result, inverseOf(order))), allNumbers(*counting(shape)));
    }
}

TEST(TensorViews, APermutationLargerThanItsBandIsReadAcrossTheSeam) {
    const std::vector<std::int64_t> shape{2, 1000, 4200};
    const std::vector<std::size_t> order{2, 0, 1};
    NumberReader reader(*permuted(counting(shape), order), {});
    constexpr std::uint64_t seam = 8'388'000;
    const std::span<const double> across = reader.read(seam - 1, 2);
    EXPECT_THAT(across, ElementsAre(1999 * 4200 + 4193, 4194));
    expectPermutedElement(reader, shape, order, 8'399'999);
}

TEST(LogicalWeights, PlainArithmeticMayDivideOrAddAnOffset) {
    using namespace piece;
    const std::string cast =
        square + reals("s", "", "4") + reals("low", "", "-3") + node("Cast", "w", "c", number("to", 1));
    EXPECT_THAT(realW(cast + node("Div", "c,s", "y")), ElementsAre(0.25, 0.5, 0.75, 1));
    const std::string shifted = cast + node("Mul", "c,s", "m") + node("Add", "low,m", "r");
    EXPECT_THAT(realW(shifted), ElementsAre(1, 5, 9, 13));
    const ModelPtr model = contribModel(shifted + input("x", "1,2") + node("MatMul", "x,r", "y"));
    EXPECT_THAT(allNumbers(*lastWeightOf(*model).values), ElementsAre(1, 5, 9, 13));
}

TEST(LogicalWeights, TheIndicesOfALookupMayPickTheScalesToo) {
    using namespace piece;
    EXPECT_THAT(realW(square + reals("s", "2,1", "2,10") + input("i", "5", 7) + node("Gather", "w,i", "g") +
                      node("Gather", "s,i", "f") + node("Cast", "g", "c", number("to", 1)) + node("Mul", "c,f", "y")),
                ElementsAre(2, 4, 30, 40));
}

TEST(LogicalWeights, CodesThatGoIntoAFunctionAreNotTakenForRealNumbers) {
    const ModelPtr model = onnxModel(square + piece::node("F", "w", "y", "domain: 'my'"),
                                     "functions { name: 'F' domain: 'my' input: 'a' output: 'a' }");
    EXPECT_THAT(readingsOfW(*model).at(0).weight.problem, HasSubstr("within a function"));
}

}  // namespace
}  // namespace netloupe::test
