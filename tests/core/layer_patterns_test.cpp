#include "core/layers/layer_title.h"
#include "tests/support/layer_checks.h"
#include "tests/support/quantised_text.h"

namespace netloupe::test {
namespace {

using namespace piece;
using testing::HasSubstr;
using testing::Not;

std::string partsOfGraph(const std::string& graph) {
    return partsIn(*onnxModel(input("x", "2,4,4") + input("other", "2,4,4") + graph + output("y")));
}

std::string scalar(const std::string& name, const std::string& value) {
    return reals(name, "", value);
}

TEST(LayerPatterns, AnActivationMustGateItsOwnInputAndKeepItsInnerValues) {
    const std::string gate = node("Sigmoid", "x", "s");
    EXPECT_EQ(partsOfGraph(gate + node("Mul", "s,x", "y")), "SiLU");
    EXPECT_EQ(partsOfGraph(gate + node("Mul", "s,other", "y")), "Sigmoid Mul");
    EXPECT_EQ(partsOfGraph(gate + node("Mul", "s,x", "y") + output("s")), "Sigmoid Mul");
    EXPECT_EQ(partsOfGraph(gate + node("Mul", "s,x", "m") + node("Sub", "m,s", "y")), "Sigmoid Mul Sub");
}

TEST(LayerPatterns, ConstantsMustBeRight) {
    const auto gelu = [](const char* root, const char* one, const char* half) {
        return partsOfGraph(scalar("r", root) + scalar("o", one) + scalar("h", half) + node("Div", "x,r", "d") +
                            node("Erf", "d", "e") + node("Add", "e,o", "a") + node("Mul", "x,h", "m") +
                            node("Mul", "m,a", "y"));
    };
    EXPECT_EQ(gelu("1.4142135", "1", "0.5"), "GELU");
    EXPECT_EQ(gelu("1.414", "1", "0.5"), "GELU");
    for (const std::string& missed :
         {gelu("1.5", "1", "0.5"), gelu("1.4142135", "1.1", "0.5"), gelu("1.4142135", "1", "0.6")}) {
        EXPECT_THAT(missed, Not(HasSubstr("GELU")));
    }
    const auto hardSwish = [](const char* top) {
        return partsOfGraph(scalar("three", "3") + scalar("zero", "0") + scalar("top", top) + scalar("six", "6") +
                            node("Add", "x,three", "a") + node("Clip", "a,zero,top", "c") + node("Mul", "x,c", "m") +
                            node("Div", "m,six", "y"));
    };
    EXPECT_EQ(hardSwish("6"), "HardSwish");
    EXPECT_THAT(hardSwish("5"), Not(HasSubstr("Hard")));
}

std::string rootMeanSquare(const std::string& exponent, const std::string& axes, const std::string& gainSizes,
                           const std::string& epsilon = "1e-6") {
    return partsOfGraph(scalar("p", exponent) + scalar("e", epsilon) + weight("g", gainSizes) +
                        node("Pow", "x,p", "s") + node("ReduceMean", "s", "m", numbers("axes", axes)) +
                        node("Add", "m,e", "a") + node("Sqrt", "a", "r") + node("Div", "x,r", "n") +
                        node("Mul", "g,n", "y"));
}

TEST(LayerPatterns, ANormalisationMustAverageWhereItsGainVaries) {
    EXPECT_EQ(rootMeanSquare("2", "-1", "4"), "RMSNorm");
    EXPECT_EQ(rootMeanSquare("2", "2", "4"), "RMSNorm");
    EXPECT_EQ(rootMeanSquare("2", "1", "4,1"), "RMSNorm");
    for (const std::string& missed : {rootMeanSquare("4", "-1", "4"), rootMeanSquare("2", "1", "4"),
                                      rootMeanSquare("2", "0", "4"), rootMeanSquare("2", "-1", "4", "2")}) {
        EXPECT_THAT(missed, Not(HasSubstr("Norm")));
    }
}

TEST(LayerPatterns, WithoutAGainTheLayoutTellsWhichNormalisationItIs) {
    const std::string norm = scalar("e", "1e-5") + node("ReduceMean", "h", "m", numbers("axes", "-1")) +
                             node("Sub", "h,m", "c") + node("Mul", "c,c", "s") +
                             node("ReduceMean", "s", "v", numbers("axes", "-1")) + node("Add", "v,e", "a") +
                             node("Sqrt", "a", "r") + node("Div", "c,r", "y");
    EXPECT_EQ(partsOfGraph(weight("w", "4,4") + node("MatMul", "x,w", "h") + norm), "Linear+LayerNorm");
    EXPECT_EQ(partsOfGraph(weight("w", "4,4,1") + node("Conv", "x,w", "h") + norm), "Conv+InstanceNorm");
}

std::string attention(const std::string& between, int axis = -1, const std::string& sum = node("MatMul", "p,x", "y")) {
    return partsOfGraph(node("Transpose", "other", "k", numbers("perm", "0,2,1")) + node("MatMul", "x,k", "s") +
                        between + node("Softmax", "m", "p", number("axis", axis)) + sum);
}

TEST(LayerPatterns, AttentionSumsAlongTheAxisOfItsSoftmax) {
    const std::string plain = node("Identity", "s", "m");
    const std::string flip = node("Transpose", "p", "t", numbers("perm", "0,2,1"));
    EXPECT_EQ(attention(plain), "Attention");
    EXPECT_EQ(attention(plain, 2), "Attention");
    EXPECT_EQ(attention(plain, -1, flip + node("MatMul", "x,t", "y")), "Attention");
    EXPECT_EQ(attention(plain + output("p")), "Attention");
    for (const std::string& missed :
         {attention(plain, 1), attention(plain, -1, node("MatMul", "x,p", "y")),
          attention(plain, -1, flip + node("MatMul", "t,x", "y")), attention(node("Sin", "s", "m")),
          attention(plain + node("Neg", "s", "n") + output("n"))}) {
        EXPECT_THAT(missed, Not(HasSubstr("Attention")));
    }
}

TEST(LayerPatterns, AttentionTakesInAMaskThatOnlyItUses) {
    const std::string mask = input("given", "4,4") + scalar("low", "-1e4") + node("Neg", "given", "n") +
                             node("Mul", "n,low", "bias") + node("Add", "bias,s", "m");
    EXPECT_EQ(attention(mask), "Attention");
    const std::string second = node("MatMul", "p,x", "o") + node("MatMul", "o,x", "s2") + node("Add", "s2,bias", "m2") +
                               node("Softmax", "m2", "p2") + node("MatMul", "p2,o", "y");
    EXPECT_EQ(attention(mask, -1, second), "Mask Attention Attention");
}

TEST(LayerPatterns, AttentionTakesInItsCache) {
    const ModelPtr model = onnxModel(
        input("q", "1,2,3,8") + input("past", "1,2,5,8") + node("Concat", "past,q", "all", number("axis", 2)) +
        node("Transpose", "all", "k", numbers("perm", "0,1,3,2")) + node("MatMul", "q,k", "s") +
        node("Softmax", "s", "p") + node("MatMul", "p,all", "y") + output("y") + output("all"));
    const Layers layers = findLayers(*model, mainGraph);
    const LayerFacts facts(*model, mainGraph, layers, inferShapes(*model));
    ASSERT_EQ(layers.all.size(), 1);
    EXPECT_EQ(layerTitle(facts, LayerId{0}, {}), "Attention, 2 heads of 8, cached");
    EXPECT_THAT(namesOf(model->graphs[0], facts.outputsOf(LayerId{0})), testing::ElementsAre("all", "y"));
}

TEST(LayerPatterns, ARotationNegatesTheSecondHalfAndMultipliesItByTheSines) {
    const auto rotation = [](const char* negated, const char* joined, const char* plainTable, const char* turnedTable) {
        return partsOfGraph(node("Cos", "other", "cos") + node("Sin", "other", "sin") +
                            node("Split", "x", "a,b", number("axis", -1)) + node("Neg", negated, "n") +
                            node("Concat", joined, "t", number("axis", -1)) +
                            node("Mul", std::string("x,") + plainTable, "p") +
                            node("Mul", std::string("t,") + turnedTable, "q") + node("Add", "p,q", "y"));
    };
    EXPECT_EQ(rotation("b", "n,a", "cos", "sin"), "Cos Sin RoPE");
    for (const std::string& missed : {rotation("a", "n,b", "cos", "sin"), rotation("b", "a,n", "cos", "sin"),
                                      rotation("b", "n,a", "sin", "cos"), rotation("b", "n,a", "cos", "cos")}) {
        EXPECT_THAT(missed, Not(HasSubstr("RoPE")));
    }
}

TEST(LayerPatterns, ARotationMayBeSpelledByHalves) {
    const auto rotation = [](const char* lastProduct) {
        return partsOfGraph(weight("c", "2") + weight("s", "2") + node("Split", "x", "a,b", number("axis", -1)) +
                            node("Mul", "a,c", "ac") + node("Mul", "b,s", "bs") + node("Mul", "c,b", "bc") +
                            node("Mul", lastProduct, "as") + node("Sub", "ac,bs", "u") + node("Add", "as,bc", "l") +
                            node("Concat", "u,l", "y", number("axis", -1)));
    };
    EXPECT_EQ(rotation("a,s"), "RoPE");
    EXPECT_THAT(rotation("b,s"), Not(HasSubstr("RoPE")));
}

std::string titlesOf(const std::string& graph) {
    const ModelPtr model = onnxModel(graph + output("y"));
    const Layers layers = findLayers(*model, mainGraph);
    LayerFacts facts(*model, mainGraph, layers, inferShapes(*model));
    std::string titles;
    for (std::size_t index = 0; index < layers.all.size(); ++index) {
        titles +=
            (index > 0 ? " | " : "") + layerTitle(facts, idAt<LayerId>(index), facts.weightsOf(idAt<LayerId>(index)));
    }
    return titles;
}

TEST(LayerPatterns, ABoundIsARectifierOnlyAtZeroAndWithNoOtherTop) {
    const auto clip = [](const char* low, const char* high) {
        return partsOfGraph(scalar("l", low) + scalar("h", high) + node("Clip", "x,l,h", "y"));
    };
    EXPECT_EQ(clip("0", "3.4e38"), "ReLU");
    EXPECT_EQ(clip("0", "6"), "ReLU6");
    EXPECT_EQ(clip("0", "255"), "Clip");
    EXPECT_EQ(clip("1e-5", "3.4e38"), "Clip");
    const std::string rectified = scalar("z", "0") + node("Max", "x,z", "r");
    EXPECT_EQ(partsOfGraph(rectified + scalar("h", "40") + node("Min", "r,h", "y")), "ReLU Min");
}

TEST(LayerPatterns, ACastToWholeNumbersIsNotSeenThrough) {
    const auto gated = [](int dtype) {
        return partsOfGraph(node("Cast", "x", "c", number("to", dtype)) + node("Cast", "c", "f", number("to", 1)) +
                            node("Sigmoid", "x", "s") + node("Mul", "f,s", "y"));
    };
    EXPECT_EQ(gated(10), "SiLU");
    EXPECT_EQ(gated(6), "Sigmoid Mul");
}

TEST(LayerPatterns, AMeanMayBeASumOverTheCount) {
    const auto normalised = [](const char* count) {
        return partsOfGraph(integers("last", "1", "-1") + scalar("n", count) + node("Mul", "x,x", "s") +
                            node("ReduceSum", "s,last", "t") + node("Div", "t,n", "m") + node("Sqrt", "m", "r") +
                            node("Div", "x,r", "y"));
    };
    EXPECT_EQ(normalised("4"), "RMSNorm");
    EXPECT_THAT(normalised("3"), Not(HasSubstr("Norm")));
}

TEST(LayerPatterns, ARotationCutsTheChannelsInEqualHalves) {
    const auto rotation = [](const std::string& axis, const char* firstEnd, const char* start, const char* end) {
        return partsOfGraph(integers("axis", "1", axis) + integers("s0", "1", "0") + integers("e0", "1", firstEnd) +
                            integers("s1", "1", start) + integers("e1", "1", end) + weight("c", "4") +
                            weight("s", "4") + scalar("minus", "-1") + node("Slice", "x,s0,e0,axis", "a") +
                            node("Slice", "x,s1,e1,axis", "b") + node("Mul", "minus,b", "n") +
                            node("Concat", "n,a", "t", number("axis", std::stoi(axis))) + node("Mul", "x,c", "p") +
                            node("Mul", "t,s", "q") + node("Add", "p,q", "y"));
    };
    EXPECT_EQ(rotation("2", "2", "2", "4"), "RoPE");
    for (const std::string& missed :
         {rotation("2", "1", "1", "4"), rotation("2", "2", "1", "3"), rotation("1", "2", "2", "4")}) {
        EXPECT_THAT(missed, Not(HasSubstr("RoPE")));
    }
}

TEST(LayerPatterns, HeadsAreOnlyWhatWasFoldedIntoTheBatch) {
    const auto folded = [](const char* from, const char* to) {
        return titlesOf(input("x", from) + integers("shape", "3", to) + node("Reshape", "x,shape", "q") +
                        node("Transpose", "q", "k", numbers("perm", "0,2,1")) + node("MatMul", "q,k", "s") +
                        node("Softmax", "s", "p") + node("MatMul", "p,q", "y"));
    };
    EXPECT_EQ(folded("1,10,12,32", "10,12,32"), "Attention, 10 heads of 32");
    EXPECT_EQ(folded("1,10,12,32", "1,120,32"), "Attention");
}

TEST(LayerPatterns, KeysThatAreJoinedAlongTheirChannelsAreNoCache) {
    EXPECT_EQ(titlesOf(input("q", "1,2,3,8") + input("a", "1,2,3,6") + input("b", "1,2,3,2") +
                       node("Concat", "a,b", "all", number("axis", 3)) +
                       node("Transpose", "all", "k", numbers("perm", "0,1,3,2")) + node("MatMul", "q,k", "s") +
                       node("Softmax", "s", "p") + node("MatMul", "p,q", "y")),
              "Attention, 2 heads of 8");
}

TEST(LayerPatterns, ASoftmaxOverAllScoresIsNoAttention) {
    const auto regrouped = [](const char* sizes) {
        return attention(integers("flat", "2", sizes) + node("Reshape", "s,flat", "m"), -1,
                         integers("back", "3", "2,4,4") + node("Reshape", "p,back", "r") + node("MatMul", "r,x", "y"));
    };
    EXPECT_EQ(regrouped("8,4"), "Attention");
    EXPECT_THAT(regrouped("1,32"), Not(HasSubstr("Attention")));
}

TEST(LayerPatterns, AConvolutionOverSinglePixelsIsLinearOnlyIfItMixesAllChannels) {
    const auto pixels = [](const char* weightSizes, int groups) {
        return titlesOf(input("x", "4,8") + integers("shape", "4", "-1,8,1,1") + weight("w", weightSizes) +
                        node("Reshape", "x,shape", "p") + node("Conv", "p,w", "y", number("group", groups)));
    };
    EXPECT_EQ(pixels("6,8,1,1", 1), "Linear 8→6");
    EXPECT_THAT(pixels("6,4,1,1", 2), HasSubstr("Conv 1×1, 8→6, 2 groups"));
}

TEST(LayerPatterns, GroupsOfChannelsMayHaveAllTheirSizesSpelledOut) {
    EXPECT_EQ(titlesOf(input("x", "1,4,3,3") + integers("to", "3", "1,2,18") + integers("back", "4", "1,4,3,3") +
                       weight("g", "2") + node("Reshape", "x,to", "r") + node("InstanceNormalization", "r,g,g", "n") +
                       node("Reshape", "n,back", "y")),
              "GroupNorm");
}

TEST(LayerChains, EndWhereAResultHasASecondUse) {
    const std::string linear =
        weight("w", "4,4") + weight("b", "4") + node("MatMul", "x,w", "p") + node("Add", "b,p", "h");
    EXPECT_EQ(partsOfGraph(linear + node("Relu", "h", "y")), "Linear+ReLU");
    EXPECT_EQ(partsOfGraph(linear + node("Relu", "h", "y") + output("h")), "Linear ReLU");
    EXPECT_EQ(partsOfGraph(linear + node("Relu", "h", "r") + node("Tanh", "r", "y")), "Linear+ReLU Tanh");
    EXPECT_EQ(partsOfGraph(linear + node("Add", "h,other", "s") + node("Relu", "s", "y")), "Linear Add+ReLU");
}

TEST(LayerChains, ATableOfPositionsIsNoBias) {
    EXPECT_EQ(partsOfGraph(weight("w", "4,4") + node("MatMul", "x,w", "p") + node("Add", "p,w", "y")), "Linear Add");
}

TEST(LayerHelpers, ComputeOnShapesAndConstantsUnlessTheyGiveAnOutput) {
    const std::string graph = node("Shape", "x", "s") + node("Relu", "other", "r") + node("Reshape", "r,s", "y");
    EXPECT_EQ(partsOfGraph(graph), "ReLU");
    EXPECT_EQ(partsOfGraph(graph + output("s")), "Shape ReLU");
}

}  // namespace
}  // namespace netloupe::test
