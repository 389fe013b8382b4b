#include <cmath>
#include <numeric>

#include "core/tensor/computed_data.h"
#include "core/tensor/dequantize.h"
#include "core/tensor/quantization_text.h"
#include "core/tensor/small_floats.h"
#include "core/tensor/statistics.h"
#include "core/tensor/stored_data.h"
#include "formats/numpy/npy_writer.h"
#include "tests/support/flat_files.h"
#include "tests/support/models.h"

namespace netloupe::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

template <class T>
TensorPtr shaped(ElementType type, std::vector<std::int64_t> shape, const std::vector<T>& stored) {
    const auto tensor = std::make_shared<Tensor>();
    tensor->dtype = type;
    tensor->shape = std::move(shape);
    attachPlainData(*tensor, bytesOf(stored));
    return tensor;
}

std::string npyOf(const Tensor& tensor) {
    std::string file;
    numpy::writeNpy(tensor, [&](std::span<const std::byte> bytes) {
        file.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    });
    return file;
}

TEST(Tensor, DecodesTheNarrowestTypes) {
    using Bytes = std::vector<std::uint8_t>;
    EXPECT_THAT(allNumbers(*shaped(ElementType::Int2, {5}, Bytes{0b11100100, 1})), ElementsAre(0, 1, -2, -1, 1));
    EXPECT_THAT(allNumbers(*shaped(ElementType::Float4E2M1, {4}, Bytes{0x71, 0xF3})), ElementsAre(0.5, 6, 1.5, -6));
    EXPECT_EQ(smallFloatTable(ElementType::Float8E4M3FN)[0x7E], 448);
    EXPECT_EQ(smallFloatTable(ElementType::Float8E4M3FNUZ)[0x7F], 240);
    EXPECT_TRUE(std::isnan(smallFloatTable(ElementType::Float8E5M2FNUZ)[0x80]));
    EXPECT_EQ(smallFloatTable(ElementType::Float8E8M0)[128], 2);
    for (std::uint16_t code = 0; code < 256; ++code) {
        EXPECT_THAT(smallFloatTable(ElementType::Float8E5M2)[code],
                    testing::NanSensitiveFloatEq(halfToFloat(code * 256)));
    }
}

TEST(Statistics, CountsWhatIsNotFiniteAndLeavesItOut) {
    const Statistics found = statisticsOf(*vectorOf(ElementType::Float32, std::vector<float>{NAN, 0, -INFINITY, 4, 2}));
    EXPECT_THAT((std::array{found.finite, found.zeros, found.nans, found.infinities}), ElementsAre(3, 1, 1, 1));
    EXPECT_EQ(found.max, Scalar(4.0F));
    EXPECT_EQ(found.mean, 2);
    EXPECT_DOUBLE_EQ(found.deviation, std::sqrt(8.0 / 3));
    EXPECT_FALSE(statisticsOf(*vectorOf(ElementType::Float32, std::vector<float>{NAN})).min);
}

TEST(Statistics, IsExactAtTheExtremes) {
    EXPECT_EQ(statisticsOf(*vectorOf(ElementType::Int64, std::vector<std::int64_t>{INT64_MAX - 1, INT64_MAX - 2})).min,
              Scalar(INT64_MAX - 2));
    EXPECT_EQ(statisticsOf(*vectorOf(ElementType::Float64, std::vector{1.5e308, 1.5e308})).mean, 1.5e308);
}

TEST(Statistics, StreamsAndCanBeCancelled) {
    Tensor ramp{.dtype = ElementType::Float64, .shape = {1'000'001}};
    ramp.setData(computedData<double>([](const std::stop_token&) {
        return [](std::uint64_t first, std::span<double> out) {
            std::iota(out.begin(), out.end(), 1e12 + static_cast<double>(first));
        };
    }));
    const Statistics found = statisticsOf(ramp);
    EXPECT_EQ(found.mean, 1e12 + 500000);
    EXPECT_NEAR(found.deviation, std::sqrt((1000001.0 * 1000001 - 1) / 12), 1e-6);
    ramp.shape = {std::int64_t{1} << 44};
    std::stop_source stop;
    EXPECT_THROW(statisticsOf(ramp, {stop.get_token(), [&](double) { stop.request_stop(); }}), Cancelled);
}

TEST(Dequantize, AppliesScalesByAxisAndByBlock) {
    const TensorPtr codes = shaped(ElementType::Int8, {2, 3}, std::vector<std::int8_t>{1, 2, 3, 4, 5, 6});
    const Quantization columns = linearQuantization({1, 10, 100}, {0, 1, 0}, -1);
    EXPECT_THAT(allNumbers(*dequantized(codes, columns)), ElementsAre(1, 10, 300, 4, 40, 600));
    EXPECT_EQ(quantizationFormula(columns), "real = scale[i] × (q − zero point[i]), with i along axis -1");
    EXPECT_EQ(quantizationFormula(linearQuantization({0.5}, {-3})), "real = 0.5 × (q − (-3))");
    Quantization blocks = linearQuantization({1, 10, 100, 1000}, {}, 1);
    EXPECT_THAT(dequantized(codes, blocks)->problem, HasSubstr("do not fit"));
    blocks.block = 2;
    EXPECT_THAT(allNumbers(*dequantized(codes, blocks)), ElementsAre(1, 2, 30, 400, 500, 6000));
}

TEST(Dequantize, TakesOnnxScalesFromTheOperatorThatUsesTheWeight) {
    const ModelPtr model = onnxModel(R"(initializer { name: "w" data_type: 3 dims: 2 int32_data: [4, -2] }
        initializer { name: "s" data_type: 1 float_data: 0.5 } node { op_type: "DequantizeLinear" input: ["w", "s"] output: "y" })");
    const Value& weight = valueNamed(model->graphs[0], "w");
    EXPECT_THAT(allNumbers(*dequantized(weight.tensor, *weight.details->quantization)), ElementsAre(2, -1));
}

TEST(Npy, HasAnAlignedHeaderAndWidensWhatNumPyLacks) {
    const std::string file = npyOf(*vectorOf(ElementType::BFloat16, std::vector<std::uint16_t>{0x3FC0}));
    EXPECT_THAT(file, HasSubstr("{'descr': '<f4', 'fortran_order': False, 'shape': (1,), }"));
    EXPECT_EQ(file.substr(127), '\n' + littleEndian(1.5F));
}

}  // namespace
}  // namespace netloupe::test
