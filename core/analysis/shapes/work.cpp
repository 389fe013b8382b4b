#include "core/analysis/shapes/work.h"

#include <algorithm>

#include "core/analysis/shapes/extent.h"

namespace netloupe::shapes {

namespace {

std::uint64_t cappedSum(std::uint64_t one, std::uint64_t other) {
    return one + std::min(other, UINT64_MAX - one);
}

std::uint64_t cappedProduct(std::uint64_t one, std::uint64_t other) {
    return other != 0 && one > UINT64_MAX / other ? UINT64_MAX : one * other;
}

std::shared_ptr<const Extent> kept(const Extent& macs) {
    return macs.isNamed() ? std::make_shared<const Extent>(macs) : nullptr;
}

bool haveSameNamedMacs(const Work& one, const Work& other) {
    return one.namedMacs && other.namedMacs && one.namedMacs->equals(*other.namedMacs);
}

}  // namespace

Work& Work::operator+=(const Work& other) {
    if (withoutMacs == 0) {
        namedMacs = other.namedMacs;
    } else if (other.withoutMacs > 0) {
        namedMacs = namedMacs && other.namedMacs ? kept(*namedMacs + *other.namedMacs) : nullptr;
    }
    for (const auto member : {&Work::macs, &Work::activationBytes, &Work::withoutMacs, &Work::withoutActivations}) {
        this->*member = cappedSum(this->*member, other.*member);
    }
    return *this;
}

Work Work::repeated(std::uint64_t rounds) const {
    if (rounds == 0) {
        return {};
    }
    return {cappedProduct(macs, rounds), cappedProduct(activationBytes, rounds), withoutMacs, withoutActivations,
            namedMacs ? kept(*namedMacs * static_cast<std::int64_t>(rounds)) : nullptr};
}

Work dearerOf(const Work& one, const Work& other) {
    Work dearer = one;
    dearer += other;
    dearer.macs = std::max(one.macs, other.macs);
    dearer.activationBytes = std::max(one.activationBytes, other.activationBytes);
    dearer.namedMacs = one.macs == other.macs && haveSameNamedMacs(one, other) ? one.namedMacs : nullptr;
    return dearer;
}

Work commonWork(const Work& one, const Work& other) {
    Work common = one;
    common.namedMacs = one.macs == other.macs && haveSameNamedMacs(one, other) ? one.namedMacs : nullptr;
    if (one.macs != other.macs || one.withoutMacs != other.withoutMacs) {
        common.macs = 0;
        common.withoutMacs = 1;
    }
    if (one.activationBytes != other.activationBytes || one.withoutActivations != other.withoutActivations) {
        common.activationBytes = 0;
        common.withoutActivations = 1;
    }
    return common;
}

}  // namespace netloupe::shapes
