#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/model/value_type.h"

namespace netloupe::shapes {

/// A whole number, a polynomial of symbols such as "2*batch+1", or unknown. Whatever would overflow or grow too long
/// to read becomes unknown.
class Extent {
public:
    class Memos;

    Extent() = default;
    Extent(std::int64_t number) : isKnown_(true), constant_(number) {}  // NOLINT(google-explicit-constructor)
    static Extent symbol(std::string name, std::int64_t lowest = 1);
    /// A size that is equal to itself and cancels, but is shown as unknown.
    static Extent nameless(std::uint64_t serial);

    bool isKnown() const { return isKnown_; }
    /// Known, and free of nameless sizes.
    bool isNamed() const;
    std::optional<std::int64_t> number() const { return isKnown_ && !terms_ ? std::optional(constant_) : std::nullopt; }
    Dimension dimension() const;

    /// Quick, but false for equal sizes that were worked out apart.
    bool isCopyOf(const Extent& other) const {
        return isKnown_ == other.isKnown_ && constant_ == other.constant_ && terms_ == other.terms_;
    }
    /// Both are false where it cannot be told.
    bool equals(const Extent& other) const;
    bool isAtMost(const Extent& other) const;

    friend Extent operator+(const Extent& left, const Extent& right);
    friend Extent operator*(const Extent& left, const Extent& right);
    friend Extent operator-(const Extent& left, const Extent& right) { return left + right * -1; }
    friend Extent floorDivide(const Extent& dividend, const Extent& divisor);
    friend Extent minimum(const Extent& left, const Extent& right) { return extreme(left, right, true); }
    friend Extent maximum(const Extent& left, const Extent& right);

private:
    struct Atom;
    struct Term;
    using Terms = std::vector<Term>;
    class Memo;

    static Extent of(Atom atom);
    static Extent sumOf(Terms terms);
    static Extent sumOfPolynomials(const Extent& left, const Extent& right);
    static Extent productOfPolynomials(const Extent& left, const Extent& right);
    static Extent extreme(const Extent& left, const Extent& right, bool least);
    Terms allTerms() const;
    const Atom* soleAtom() const;
    std::optional<std::int64_t> lowest() const;
    std::string text() const;
    Extent exactQuotient(const Extent& divisor) const;
    Extent dividedBy(std::int64_t divisor) const;
    Extent opaqueQuotient(const Extent& divisor) const;

    bool isKnown_ = false;
    std::int64_t constant_ = 0;
    /// Sorted; null for a plain number.
    std::shared_ptr<const Terms> terms_;
};

/// While it lives, its thread remembers the latest sums, products and maxima.
class Extent::Memos {
public:
    Memos();
    Memos(const Memos&) = delete;
    Memos& operator=(const Memos&) = delete;
    ~Memos();

private:
    friend Extent operator+(const Extent& left, const Extent& right);
    friend Extent operator*(const Extent& left, const Extent& right);
    friend Extent maximum(const Extent& left, const Extent& right);

    std::unique_ptr<Memo> sums_;
    std::unique_ptr<Memo> products_;
    std::unique_ptr<Memo> maxima_;
    const Memos* outer_;
};

using Extents = std::vector<Extent>;

inline Extent ceilDivide(const Extent& dividend, const Extent& divisor) {
    return floorDivide(dividend + divisor - 1, divisor);
}

Extent productOf(std::span<const Extent> factors);

}  // namespace netloupe::shapes
