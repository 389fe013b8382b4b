#include "core/vectors/scaled_codes.h"

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/vectors/scaled_codes.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace netloupe::vectors::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Codes = hn::CappedTag<std::int32_t, CodeRun::length>;
constexpr Codes codes;

HWY_INLINE hn::Vec<Codes> bitsAt(std::span<const std::uint8_t> data, BitField field, std::size_t first) {
    const auto bytes =
        hn::LoadU(hn::Rebind<std::uint8_t, Codes>(), data.subspan(field.at, CodeRun::length).data() + first);
    return hn::And(hn::ShiftRightSame(hn::PromoteTo(codes, bytes), field.shift), hn::Set(codes, field.mask));
}

void decodeRuns(std::span<const CodeRun> runs, std::span<const std::uint8_t> data, std::span<float> reals) {
    const hn::Rebind<float, Codes> singles;
    float* next = reals.first(runs.size() * CodeRun::length).data();
    for (const CodeRun& run : runs) {
        for (std::size_t first = 0; first < CodeRun::length; first += hn::Lanes(codes)) {
            const auto bits = hn::Or(bitsAt(data, run.low, first), hn::ShiftLeft<4>(bitsAt(data, run.high, first)));
            const auto code = hn::Sub(hn::Xor(bits, hn::Set(codes, run.flipped)), hn::Set(codes, run.bias));
            const auto scaled = hn::Mul(hn::Set(singles, run.scale), hn::ConvertTo(singles, code));
            hn::StoreU(hn::Sub(scaled, hn::Set(singles, run.minimum)), singles, next + first);
        }
        next += CodeRun::length;
    }
}

}  // namespace netloupe::vectors::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace netloupe::vectors {

HWY_EXPORT(decodeRuns);

void decodeRuns(std::span<const CodeRun> runs, std::span<const std::uint8_t> data, std::span<float> reals) {
    HWY_DYNAMIC_DISPATCH(decodeRuns)(runs, data, reals);
}

}  // namespace netloupe::vectors
#endif
