#include <cmath>

#include <fmt/format.h>

#include "tests/support/models.h"

namespace netloupe::test {

namespace {

using testing::ElementsAre;

/// What ml_dtypes gives for the codes 0 to 31. The codes 32 to 63 are their negatives.
const std::vector<double> e2m3Magnitudes{0,     0.125, 0.25,  0.375, 0.5,   0.625, 0.75, 0.875, 1,    1.125, 1.25,
                                         1.375, 1.5,   1.625, 1.75,  1.875, 2,     2.25, 2.5,   2.75, 3,     3.25,
                                         3.5,   3.75,  4,     4.5,   5,     5.5,   6,    6.5,   7,    7.5};
const std::vector<double> e3m2Magnitudes{0,     0.0625, 0.125, 0.1875, 0.25, 0.3125, 0.375, 0.4375, 0.5, 0.625, 0.75,
                                         0.875, 1,      1.25,  1.5,    1.75, 2,      2.5,   3,      3.5, 4,     5,
                                         6,     7,      8,     10,     12,   14,     16,    20,     24,  28};

/// The codes 0 to 63, as ONNX's own writer packs them.
const std::string packedCodes(
    "\x40\x20\x0C\x44\x61\x1C\x48\xA2\x2C\x4C\xE3\x3C\x50\x24\x4D\x54\x65\x5D\x58\xA6\x6D\x5C\xE7\x7D\x60\x28\x8E\x64"
    "\x69\x9E\x68\xAA\xAE\x6C\xEB\xBE\x70\x2C\xCF\x74\x6D\xDF\x78\xAE\xEF\x7C\xEF\xFF",
    48);

void expectEveryCode(const Model& model, const std::vector<double>& magnitudes) {
    EXPECT_THAT(model.warnings, testing::IsEmpty());
    const Tensor& tensor = *valueNamed(model[mainGraph], "w").tensor;
    ASSERT_EQ(tensor.elementCount(), 64);
    NumberReader reader(tensor, {});
    const std::vector<double> numbers = allNumbers(tensor);
    for (std::size_t code = 0; code < 64; ++code) {
        EXPECT_EQ(std::abs(numbers[code]), magnitudes[code % 32]) << code;
        EXPECT_EQ(std::signbit(numbers[code]), code >= 32) << code;
        EXPECT_EQ(reader.read(code, 1)[0], numbers[code]) << code;
    }
}

ModelPtr sixBitInitializer(int type, const std::string& data) {
    return onnxModel(fmt::format("initializer {{ name: 'w' data_type: {} dims: 64 {} }}", type, data));
}

TEST(SixBitFloats, DecodeFromRawData) {
    std::string escaped;
    for (const unsigned char byte : packedCodes) {
        escaped += fmt::format("\\{:03o}", byte);
    }
    expectEveryCode(*sixBitInitializer(27, "raw_data: '" + escaped + "'"), e2m3Magnitudes);
    expectEveryCode(*sixBitInitializer(28, "raw_data: '" + escaped + "'"), e3m2Magnitudes);
}

TEST(SixBitFloats, TakeANumberEachInATypedField) {
    std::string numbers;
    for (int code = 0; code < 64; ++code) {
        numbers += fmt::format("int32_data: {} ", code);
    }
    expectEveryCode(*sixBitInitializer(27, numbers), e2m3Magnitudes);
}

TEST(SixBitFloats, DecodeFromSafetensors) {
    const auto file = [](std::string_view type) {
        const std::string header = fmt::format(R"({{"w":{{"dtype":"{}","shape":[64],"data_offsets":[0,48]}}}})", type);
        return static_cast<char>(header.size()) + std::string(7, '\0') + header + packedCodes;
    };
    expectEveryCode(*loaded(loadBytes(file("F6_E2M3"))), e2m3Magnitudes);
    expectEveryCode(*loaded(loadBytes(file("F6_E3M2"))), e3m2Magnitudes);
}

TEST(OneByteFloats, AreE5M2InNumPy) {
    const std::string header = "{'descr': '<f1', 'fortran_order': False, 'shape': (2,), }\n";
    const ModelPtr model = loaded(
        loadBytes(std::string("\x93NUMPY\x01\0", 8) + static_cast<char>(header.size()) + '\0' + header + "\x3C\xC2"));

    const Tensor& array = *valueNamed((*model)[mainGraph], "array").tensor;
    EXPECT_EQ(array.dtype.name(), "float8e5m2");
    EXPECT_THAT(allNumbers(array), ElementsAre(1, -3));
}

}  // namespace

}  // namespace netloupe::test
