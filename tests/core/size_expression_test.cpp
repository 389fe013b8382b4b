#include "core/text/size_expression.h"

#include <gmock/gmock.h>

#include "core/analysis/shapes/named_sizes.h"

namespace netloupe::test {

namespace {

using shapes::NamedSizes;

TEST(SizeExpression, EvaluatesWhatExportersWrite) {
    const NamedSizes sizes({{"s0", 7}, {"s93", 5}});
    const std::pair<std::string, std::int64_t> cases[] = {
        {"s0 + s93", 12},
        {"2*s0 - 1", 13},
        {"((s0 - 1)//2) + 1", 4},
        {"floor(s0/2 - 1/2) + 1", 4},
        {"ceiling(s0/2)", 4},
        {"s0**2", 49},
        {"Max(1, s0 - 9)", 1},
        {"Min(s0, s93, 6)", 5},
        {"Mod(s0, s93)", 2},
        {"-s0//2 + 9", 5},
        {"TruncToInt(1.5*ToFloat(s0))", 10},
        {"CeilToInt(IntTrueDiv(s0, 3))", 3},
        {"Add(FloorDiv(Symbol('s0', positive=True, integer=True), Integer(2)), Mul(Integer(-1), Integer(2)))", 1},
        {"TruncToInt(Mul(Float('0.5', precision=53), ToFloat(Symbol('s0'))))", 3}};
    for (const auto& [text, size] : cases) {
        EXPECT_EQ(sizes.extentOf(text).number(), size) << text;
        EXPECT_EQ(sizes.extentOf(SizeExpression::parse(text).value().text()).number(), size) << text;
    }
}

TEST(SizeExpression, IsPrintedWithTheBracketsThatItNeeds) {
    const auto text = [](const char* stored) { return SizeExpression::parse(stored).value().text(); };
    EXPECT_EQ(text("Add(Symbol('s0', integer=True), Integer(-1))"), "s0-1");
    EXPECT_EQ(text("Mul(Integer(2), FloorDiv(Add(a, b), Integer(4)))"), "2*((a+b)//4)");
    EXPECT_EQ(text("a - (b - c)"), "a-(b-c)");
}

TEST(SizeExpression, WhatCannotBeWorkedOutStaysAName) {
    const NamedSizes sizes({{"s0", 7}, {"batch", 3}, {"size", 2}});
    for (const char* text :
         {"s0/2", "s0//0", "TruncToInt(0.7*s0)", "Sqrt(s0)", "s0 +", "batch-size", "s0**99", "1 - s0"}) {
        EXPECT_EQ(sizes.extentOf(text).dimension().symbol, text);
    }
    EXPECT_FALSE(SizeExpression::parse(std::string(100, '(') + "1" + std::string(100, ')')));
    std::string chain = "1";
    for (int i = 0; i < 600; ++i) {
        chain += "/1";
    }
    EXPECT_FALSE(SizeExpression::parse(chain));
}

TEST(SizeExpression, ASizeGivenForAnExpressionSettlesItsSymbol) {
    EXPECT_EQ(NamedSizes({{"2*s0+1", 9}}).extentOf("3*s0").number(), 12);
    EXPECT_EQ(NamedSizes({{"2*s0+1", 8}}).extentOf("s0").number(), std::nullopt);
    EXPECT_EQ(NamedSizes({{"(s0+1)//2", 1}}).extentOf("s0").number(), std::nullopt);
    EXPECT_EQ(NamedSizes({{"s0+1", 9}, {"s0", 2}}).extentOf("s0").number(), 2);
}

}  // namespace

}  // namespace netloupe::test
