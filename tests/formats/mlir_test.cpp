#include <cmath>

#include <gmock/gmock.h>

#include "core/analysis/findings.h"
#include "core/tensor/dequantize.h"
#include "core/tensor/elements.h"
#include "tests/support/models.h"

namespace netloupe::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

ModelPtr mlirFunction(const std::string& body, const std::string& arguments = "%x: tensor<2x?xf32>") {
    return loaded(loadBytes("func.func @main(" + arguments + ") {\n" + body + "\n}\n"));
}

std::vector<double> denseNumbers(const std::string& attribute) {
    const ModelPtr model = mlirFunction("%0 = arith.constant " + attribute);
    return allNumbers(*valueNamed(model->graphs[0], "%0").tensor);
}

TEST(Mlir, DenseConstantsDecodeInEveryForm) {
    EXPECT_THAT(denseNumbers("dense<[[1.5, -2.0e-1]]> : tensor<1x2xf64>"), ElementsAre(1.5, -0.2));
    EXPECT_THAT(denseNumbers("dense<7> : tensor<3xi4>"), ElementsAre(7, 7, 7));
    EXPECT_THAT(denseNumbers("dense<[-8, 3]> : tensor<2xi4>"), ElementsAre(-8, 3));
    EXPECT_THAT(denseNumbers("dense<0xFF800000> : tensor<f32>"), ElementsAre(-INFINITY));
    EXPECT_THAT(denseNumbers("dense<1.000980e+00> : tensor<f16>"), ElementsAre(1.0009765625));
    EXPECT_THAT(denseNumbers("dense<\"0x0100FFFF\"> : tensor<2xi16>"), ElementsAre(1, -1));
    EXPECT_THAT(denseNumbers("dense<\"0x05\"> : tensor<3xi1>"), ElementsAre(1, 0, 1));
    EXPECT_THAT(denseNumbers("2.5 : f32"), ElementsAre(2.5));
}

TEST(Mlir, AResourceIsFoundAtTheEndAndAnElidedOneIsMissing) {
    const ModelPtr model = loaded(loadBytes(R"(func.func @main() {
  %0 = arith.constant dense_resource<w> : tensor<2xi8>
  %1 = arith.constant dense_resource<__elided__> : tensor<2xi8>
}
{-# dialect_resources: { builtin: { w: "0x0400000001FE" } } #-}
)"));
    EXPECT_THAT(allNumbers(*valueNamed(model->graphs[0], "%0").tensor), ElementsAre(1, -2));
    EXPECT_EQ(valueNamed(model->graphs[0], "%1").tensor->state, DataState::Missing);
}

TEST(Mlir, AQuantisedTypeGivesRealValues) {
    const ModelPtr model = mlirFunction(
        R"(%0 = "tfl.pseudo_qconst"() <{value = dense<[[2], [4]]> : tensor<2x1xi8>}> : () -> tensor<2x1x!quant.uniform<i8<-127:127>:f32:0, {0.5, 0.25:2}>>)");
    const Value& value = valueNamed(model->graphs[0], "%0");
    EXPECT_THAT(allNumbers(*dequantized(value.tensor, *value.details->quantization)), ElementsAre(1, 0.5));
}

TEST(Mlir, LinalgHasPortsRegionsAndCosts) {
    const ModelPtr model = mlirFunction(R"(%e = tensor.empty() : tensor<2x4xf32>
%0 = linalg.matmul ins(%x, %w : tensor<2x3xf32>, tensor<3x4xf32>)
       outs(%e : tensor<2x4xf32>) -> tensor<2x4xf32>
%1 = linalg.generic {iterator_types = ["parallel"]} ins(%0 : tensor<2x4xf32>) outs(%e : tensor<2x4xf32>) {
^bb0(%in: f32, %out: f32):
  %2 = arith.addf %in, %k : f32
  linalg.yield %2 : f32
} -> tensor<2x4xf32>
return %1 : tensor<2x4xf32>)",
                                        "%x: tensor<2x3xf32>, %w: tensor<3x4xf32>, %k: f32");
    const Graph& graph = model->graphs[0];
    EXPECT_THAT(warningCodes(*model), ElementsAre());
    EXPECT_EQ(portLabel(graph.nodes[1].op->inputPorts, 2), "outs");
    EXPECT_EQ(inferShapes(*model)->work[0][1].macs, 24);
    EXPECT_THAT(namesOf(graph, graph.nodes[2].details->implicitInputs), ElementsAre("%k"));
    EXPECT_THAT(namesOf(model->graphs[1], model->graphs[1].inputs), ElementsAre("%in", "%out"));
    EXPECT_EQ(typeText(*graph[graph.outputs.at(0)].type), "float32[2,4]");
}

TEST(Mlir, TosaCountsItsConvolution) {
    const ModelPtr model = mlirFunction(
        "%0 = tosa.conv2d %x, %w, %b {stride = array<i64: 1, 1>} : (tensor<1x4x4x2xf32>, tensor<3x2x2x2xf32>, "
        "tensor<3xf32>) -> tensor<1x3x3x3xf32>",
        "%x: tensor<1x4x4x2xf32>, %w: tensor<3x2x2x2xf32>, %b: tensor<3xf32>");
    EXPECT_EQ(attributeOf(*model, model->graphs[0].nodes[0], "stride"), "[1, 1]");
    EXPECT_EQ(inferShapes(*model)->work[0][0].macs, 27 * 8);
}

TEST(Mlir, TheTypeOfAnOperandIsNotTakenForThatOfTheResult) {
    const ModelPtr model =
        mlirFunction("%0 = arith.cmpf olt, %x, %x : tensor<2x?xf32>\n%1 = some.dialect %x : tensor<2x?xf32>");
    EXPECT_FALSE(valueNamed(model->graphs[0], "%0").type->isKnown());
    EXPECT_FALSE(valueNamed(model->graphs[0], "%1").type->isKnown());
}

TEST(Mlir, FaultsSayWhatToDo) {
    EXPECT_THAT(loadBytes("ML\xefR\x0d").error().message(), HasSubstr("print it with mlir-opt"));
    EXPECT_THAT(loadBytes("module {\n  \"a.b\"(\n").error().message(), HasSubstr("the text ends in line 3"));
    std::string deep;
    for (int level = 0; level < 200; ++level) {
        deep += "module {\n";
    }
    EXPECT_THAT(loadBytes(deep).error().message(), HasSubstr("nested more than 100 deep"));
}

}  // namespace

}  // namespace netloupe::test
