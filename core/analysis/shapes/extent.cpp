#include "core/analysis/shapes/extent.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/model/hashing.h"

namespace netloupe::shapes {
namespace {

constexpr std::size_t mostTerms = 8;
constexpr std::size_t mostFactors = 8;
constexpr std::size_t longestAtom = 200;

// MinGW frees the variables of a thread before it calls their destructors, so this only points to them.
thread_local const Extent::Memos* currentMemos = nullptr;

std::int64_t roundedDown(std::int64_t dividend, std::int64_t divisor) {
    return dividend / divisor - (dividend % divisor != 0 && (dividend < 0) != (divisor < 0) ? 1 : 0);
}

std::string bracketed(const std::string& text) {
    int depth = 0;
    for (const char character : text) {
        depth += static_cast<int>(character == '(') - static_cast<int>(character == ')');
        if (depth == 0 && std::string_view("+-*/ ").find(character) != std::string_view::npos) {
            return '(' + text + ')';
        }
    }
    return text;
}

}  // namespace

/// A factor that arithmetic cannot take apart. Its text identifies it.
struct Extent::Atom {
    enum Kind : std::uint8_t { Symbol, Quotient, Least, Greatest };

    std::string text;
    std::optional<std::int64_t> lowest;
    bool isNamed = true;
    Kind kind = Symbol;
    Extent left;
    Extent right;
};

struct Extent::Term {
    using Factor = std::shared_ptr<const Atom>;

    std::int64_t coefficient = 0;
    std::vector<Factor> factors;

    static bool inOrder(const Factor& one, const Factor& other) { return one->text < other->text; }
    /// Higher powers come first, and so the constant last.
    bool precedes(const Term& other) const {
        return factors.size() != other.factors.size()
                   ? factors.size() > other.factors.size()
                   : std::ranges::lexicographical_compare(factors, other.factors, inOrder);
    }
};

/// The latest results of one operation. The blocks of a model repeat the same few, each of which takes many
/// allocations.
class Extent::Memo {
public:
    Extent resultOf(Extent (*operation)(const Extent&, const Extent&), const Extent& left, const Extent& right) {
        Entry& entry = entries_[(mixIn(hashOf(left), hashOf(right)) >> 32U) % entries_.size()];
        if (!entry.left.isCopyOf(left) || !entry.right.isCopyOf(right)) {
            entry = {left, right, operation(left, right)};
        }
        return entry.result;
    }

private:
    struct Entry {
        Extent left;
        Extent right;
        Extent result;
    };

    static std::uint64_t hashOf(const Extent& extent) {
        return mixIn(mixIn(0, reinterpret_cast<std::uintptr_t>(extent.terms_.get())), extent.constant_);
    }

    std::vector<Entry> entries_{512};
};

Extent::Memos::Memos()
    : sums_(std::make_unique<Memo>()),
      products_(std::make_unique<Memo>()),
      maxima_(std::make_unique<Memo>()),
      outer_(std::exchange(currentMemos, this)) {}

Extent::Memos::~Memos() {
    currentMemos = outer_;
}

Extent Extent::of(Atom atom) {
    return atom.text.size() > longestAtom ? Extent() : sumOf({{1, {std::make_shared<const Atom>(std::move(atom))}}});
}

Extent Extent::symbol(std::string name, std::int64_t lowest) {
    return of({.text = std::move(name), .lowest = lowest});
}

Extent Extent::nameless(std::uint64_t serial) {
    return of({.text = fmt::format("\x01{}", serial), .lowest = 0, .isNamed = false});
}

Extent Extent::sumOf(Terms terms) {
    std::ranges::sort(terms, &Term::precedes);
    Extent sum = 0;
    Terms kept;
    for (Term& term : terms) {
        if (!term.factors.empty() && (kept.empty() || kept.back().precedes(term))) {
            kept.push_back(std::move(term));
            continue;
        }
        std::int64_t& total = term.factors.empty() ? sum.constant_ : kept.back().coefficient;
        if (__builtin_add_overflow(total, term.coefficient, &total)) {
            return {};
        }
    }
    std::erase_if(kept, [](const Term& term) { return term.coefficient == 0; });
    if (kept.size() > mostTerms || (!kept.empty() && kept[0].factors.size() > mostFactors)) {
        return {};
    }
    sum.terms_ = kept.empty() ? nullptr : std::make_shared<const Terms>(std::move(kept));
    return sum;
}

Extent::Terms Extent::allTerms() const {
    Terms terms = terms_ ? *terms_ : Terms();
    if (constant_ != 0) {
        terms.push_back({constant_, {}});
    }
    return terms;
}

const Extent::Atom* Extent::soleAtom() const {
    const bool isSole = terms_ && terms_->size() == 1 && (*terms_)[0].coefficient == 1;
    return isSole && (*terms_)[0].factors.size() == 1 ? (*terms_)[0].factors[0].get() : nullptr;
}

bool Extent::isNamed() const {
    return isKnown_ && (!terms_ || std::ranges::all_of(*terms_, [](const Term& term) {
               return std::ranges::all_of(term.factors, &Atom::isNamed);
           }));
}

std::string Extent::text() const {
    if (const Atom* atom = soleAtom(); atom != nullptr && constant_ == 0) {
        return atom->text;
    }
    std::string text;
    for (const Term& term : allTerms()) {
        const bool isAlone = term.coefficient == 1 && term.factors.size() == 1;
        std::vector<std::string> parts;
        if (term.factors.empty() || (term.coefficient != 1 && term.coefficient != -1)) {
            parts.push_back(std::to_string(term.coefficient).substr(term.coefficient < 0 ? 1 : 0));
        }
        for (const Term::Factor& factor : term.factors) {
            parts.push_back(isAlone ? factor->text : bracketed(factor->text));
        }
        if (term.coefficient < 0) {
            text += '-';
        } else if (!text.empty()) {
            text += '+';
        }
        text += fmt::to_string(fmt::join(parts, "*"));
    }
    return text.empty() ? "0" : text;
}

Dimension Extent::dimension() const {
    if (number()) {
        return {std::max<std::int64_t>(constant_, -1), {}};
    }
    return {-1, isNamed() ? text() : ""};
}

std::optional<std::int64_t> Extent::lowest() const {
    Extent bound = isKnown_ ? 0 : Extent();
    for (const Term& term : allTerms()) {
        Extent product = term.coefficient;
        for (const Term::Factor& factor : term.factors) {
            product = term.coefficient > 0 && factor->lowest.value_or(-1) >= 0 ? product * *factor->lowest : Extent();
        }
        bound = bound + product;
    }
    return bound.number();
}

bool Extent::equals(const Extent& other) const {
    if (!isKnown_ || !other.isKnown_ || constant_ != other.constant_) {
        return false;
    }
    return terms_ == other.terms_ || (terms_ && other.terms_ && (*this - other).number() == 0);
}

bool Extent::isAtMost(const Extent& other) const {
    if (number() && other.number()) {
        return constant_ <= other.constant_;
    }
    if ((other - *this).lowest().value_or(-1) >= 0) {
        return true;
    }
    const auto isPlainlyAtMost = [](const Extent& one, const Extent& next) {
        return (next - one).lowest().value_or(-1) >= 0;
    };
    if (const Atom* atom = soleAtom(); atom != nullptr && atom->kind == Atom::Least) {
        return isPlainlyAtMost(atom->left + constant_, other) || isPlainlyAtMost(atom->right + constant_, other);
    }
    const Atom* atom = other.soleAtom();
    return atom != nullptr && atom->kind == Atom::Greatest &&
           (isPlainlyAtMost(*this, atom->left + other.constant_) ||
            isPlainlyAtMost(*this, atom->right + other.constant_));
}

Extent operator+(const Extent& left, const Extent& right) {
    if (!left.isKnown_ || !right.isKnown_) {
        return {};
    }
    if (!left.terms_ || !right.terms_) {
        Extent sum = left.terms_ ? left : right;
        return __builtin_add_overflow(left.constant_, right.constant_, &sum.constant_) ? Extent() : sum;
    }
    return currentMemos != nullptr ? currentMemos->sums_->resultOf(Extent::sumOfPolynomials, left, right)
                                   : Extent::sumOfPolynomials(left, right);
}

Extent Extent::sumOfPolynomials(const Extent& left, const Extent& right) {
    Terms terms = left.allTerms();
    std::ranges::move(right.allTerms(), std::back_inserter(terms));
    return sumOf(std::move(terms));
}

Extent operator*(const Extent& left, const Extent& right) {
    if (left.number() == 1 || right.number() == 1) {
        return left.number() == 1 ? right : left;
    }
    if (!left.isKnown_ || !right.isKnown_) {
        return {};
    }
    if (std::int64_t product = 0; !left.terms_ && !right.terms_) {
        return __builtin_mul_overflow(left.constant_, right.constant_, &product) ? Extent() : product;
    }
    return currentMemos != nullptr ? currentMemos->products_->resultOf(Extent::productOfPolynomials, left, right)
                                   : Extent::productOfPolynomials(left, right);
}

Extent Extent::productOfPolynomials(const Extent& left, const Extent& right) {
    Terms terms;
    const Terms others = right.allTerms();
    for (const Term& one : left.allTerms()) {
        for (const Term& other : others) {
            Term& term = terms.emplace_back();
            if (__builtin_mul_overflow(one.coefficient, other.coefficient, &term.coefficient)) {
                return {};
            }
            std::ranges::merge(one.factors, other.factors, std::back_inserter(term.factors), Term::inOrder);
        }
    }
    return sumOf(std::move(terms));
}

/// Guesses the quotient from the divisor's leading term, and keeps it if multiplying back agrees.
Extent Extent::exactQuotient(const Extent& divisor) const {
    const Term& leading = divisor.terms_->front();
    Terms terms;
    for (const Term& term : allTerms()) {
        if (leading.coefficient > 0 && term.coefficient % leading.coefficient == 0 &&
            std::ranges::includes(term.factors, leading.factors, Term::inOrder)) {
            terms.push_back({term.coefficient / leading.coefficient, {}});
            std::ranges::set_difference(term.factors, leading.factors, std::back_inserter(terms.back().factors),
                                        Term::inOrder);
        }
    }
    const Extent quotient = sumOf(std::move(terms));
    return (quotient * divisor).equals(*this) ? quotient : Extent();
}

Extent Extent::opaqueQuotient(const Extent& divisor) const {
    if (!isKnown_ || !divisor.isKnown_) {
        return {};
    }
    std::optional<std::int64_t> bound;
    if (lowest().value_or(-1) >= 0 && divisor.lowest().value_or(-1) >= 0) {
        bound = divisor.number() ? *lowest() / divisor.constant_ : 0;
    }
    const std::string name = bracketed(text()) + "//" + bracketed(divisor.text());
    return of({name, bound, isNamed() && divisor.isNamed(), Atom::Quotient, *this, divisor});
}

/// One form for each value, so that two branches that halve a size in different ways still agree.
Extent Extent::dividedBy(std::int64_t divisor) const {
    if (const Atom* inner = soleAtom(); inner != nullptr && inner->kind == Atom::Quotient && inner->right.number()) {
        return floorDivide(inner->left + inner->right * constant_, inner->right * divisor);
    }
    const std::int64_t remainder = constant_ % divisor + (constant_ % divisor < 0 ? divisor : 0);
    Terms whole{{roundedDown(constant_, divisor), {}}};
    Terms rest;
    std::int64_t common = divisor;
    for (const Term& term : *terms_) {
        if (term.coefficient % divisor == 0) {
            whole.push_back({term.coefficient / divisor, term.factors});
        } else {
            rest.push_back(term);
        }
        common = std::gcd(common, term.coefficient % divisor);
    }
    if (rest.empty()) {
        return sumOf(std::move(whole));
    }
    std::ranges::for_each(rest, [&](Term& term) { term.coefficient /= common; });
    return sumOf(std::move(whole)) + (sumOf(std::move(rest)) + remainder / common).opaqueQuotient(divisor / common);
}

Extent floorDivide(const Extent& dividend, const Extent& divisor) {
    if (!dividend.isKnown_ || !divisor.isKnown_ || divisor.number() == 0 || divisor.number() == INT64_MIN) {
        return {};
    }
    if (divisor.terms_) {
        const Extent exact = dividend.exactQuotient(divisor);
        return exact.isKnown_ ? exact : dividend.opaqueQuotient(divisor);
    }
    if (divisor.constant_ < 0) {
        return floorDivide(dividend * -1, -divisor.constant_);
    }
    if (divisor.constant_ == 1) {
        return dividend;
    }
    return dividend.terms_ ? dividend.dividedBy(divisor.constant_) : roundedDown(dividend.constant_, divisor.constant_);
}

Extent maximum(const Extent& left, const Extent& right) {
    const auto greater = [](const Extent& one, const Extent& other) { return Extent::extreme(one, other, false); };
    return currentMemos != nullptr ? currentMemos->maxima_->resultOf(greater, left, right) : greater(left, right);
}

Extent Extent::extreme(const Extent& left, const Extent& right, bool least) {
    if (!left.isKnown_ || !right.isKnown_) {
        return {};
    }
    if (const bool ascending = left.isAtMost(right); ascending || right.isAtMost(left)) {
        return ascending == least ? left : right;
    }
    std::optional<std::int64_t> bound = std::max(left.lowest(), right.lowest());
    bound = least ? std::min(left.lowest(), right.lowest()) : bound;
    const std::array texts{left.text(), right.text()};
    return of({fmt::format("{}({},{})", least ? "min" : "max", std::ranges::max(texts), std::ranges::min(texts)), bound,
               left.isNamed() && right.isNamed(), least ? Atom::Least : Atom::Greatest, left, right});
}

Extent productOf(std::span<const Extent> factors) {
    return std::accumulate(factors.begin(), factors.end(), Extent(1), std::multiplies());
}

}  // namespace netloupe::shapes
