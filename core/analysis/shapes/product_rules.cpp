#include <algorithm>
#include <map>

#include "core/analysis/shapes/call.h"
#include "core/analysis/shapes/shape_arithmetic.h"
#include "core/model/meaning.h"
#include "core/text/plain_text.h"

namespace netloupe::shapes {
namespace {

/// Empty for a scalar, and if the rank is unknown.
Extents factorShape(const Call& call, const Fact& factor, std::string_view transposes,
                    std::string_view startsWithRows) {
    Extents shape = factor.shape.value_or(Extents());
    if (shape.size() >= 3 && call.flag(startsWithRows)) {
        std::rotate(shape.begin(), shape.begin() + 1, shape.end() - 1);
    }
    if (shape.size() >= 2 && call.flag(transposes)) {
        std::swap(shape[shape.size() - 2], shape.back());
    }
    return shape;
}

/// A vector loses its axis, and leading axes broadcast.
void matMul(Call& call) {
    call.macsPerElement = Extent();
    const Extents left = factorShape(call, call.subject(), "transpose_a", "batch_second_a");
    if (!left.empty()) {
        call.macsPerElement = left.back();
    }
    const Extents right = factorShape(call, call.weight(), "transpose_b", "batch_second_b");
    if (!right.empty()) {
        const Extent& rows = right.size() > 1 ? right[right.size() - 2] : right[0];
        call.macsPerElement = unify(*call.macsPerElement, rows);
    }
    need(!left.empty() && !right.empty());
    const auto batchOf = [](const Extents& shape) {
        return Extents(shape.begin(), shape.end() - std::min<std::ptrdiff_t>(std::ssize(shape), 2));
    };
    Extents result = broadcastOf(batchOf(left), batchOf(right));
    if (left.size() > 1) {
        result.push_back(left[left.size() - 2]);
    } else if (right.size() > 1 && call.flag("vector_stays_row")) {
        result.emplace_back(1);
    }
    if (right.size() > 1) {
        result.push_back(right.back());
    }
    need(!result.empty() || !call.flag("may_avoid_scalar"));
    if (result.empty() && call.flag("never_scalar")) {
        result.emplace_back(1);
    }
    call.output().shape = std::move(result);
}

/// The weights are [outputs, inputs]. Unless "kept_axes" lead the result, the input is taken as rows of that length.
void fullyConnected(Call& call) {
    call.macsPerElement = Extent();
    const Extents& weights = shapeIn(call.weight());
    need(weights.size() == 2);
    call.macsPerElement = weights[1];
    const Extents& shape = shapeIn(call.subject());
    Extents result{floorDivide(productOf(shape), weights[1])};
    if (call.flag("keeps_axes")) {
        result.assign(shape.begin(), shape.begin() + axisIn(call.integer("kept_axes"), shape.size()));
    }
    result.push_back(weights[0]);
    call.output().shape = result;
}

void einsum(Call& call) {
    call.macs = Extent();
    std::string equation = call.word("equation");
    std::erase(equation, ' ');
    const std::size_t arrow = equation.find("->");
    const std::string operands = equation.substr(0, arrow);
    const std::vector<std::string_view> terms = split(operands, ',');
    need(terms.size() == call.inputCount() && equation.size() < 1024);
    std::map<char, Extent> sizes;
    Extents batch;
    for (std::size_t i = 0; i < terms.size(); ++i) {
        std::string letters(terms[i]);
        Extents shape = shapeIn(call.input(i));
        if (const std::size_t dots = letters.find("..."); dots != std::string::npos) {
            letters.erase(dots, 3);
            need(letters.size() <= shape.size());
            const auto first = shape.begin() + dots;
            const auto end = first + (shape.size() - letters.size());
            batch = broadcastOf(batch, {first, end});
            shape.erase(first, end);
        }
        need(letters.size() == shape.size());
        for (std::size_t axis = 0; axis < shape.size(); ++axis) {
            Extent& size = sizes.emplace(letters[axis], 1).first->second;
            size = broadcastOf({size}, {shape[axis]})[0];
        }
    }
    std::string wanted = arrow != std::string::npos ? equation.substr(arrow + 2) : "...";
    Extent work = productOf(batch);
    for (const auto& [letter, size] : sizes) {
        work = work * size;
        if (arrow == std::string::npos && std::ranges::count(operands, letter) == 1) {
            wanted += letter;
        }
    }
    Extents result;
    for (std::size_t i = 0; i < wanted.size(); i += wanted[i] == '.' ? 3 : 1) {
        need(wanted[i] == '.' || sizes.contains(wanted[i]));
        std::ranges::copy(wanted[i] == '.' ? batch : Extents{sizes[wanted[i]]}, std::back_inserter(result));
    }
    call.output().shape = result;
    // With more operands the work depends on the order in which they are taken.
    if (terms.size() == 1 || terms.size() == 2) {
        call.macs = terms.size() == 2 ? work : 0;
    }
}

/// The weights are [directions, gates × hidden, inputs] and [directions, gates × hidden, hidden].
void recurrent(Call& call) {
    call.macs = Extent();
    const Extents input = call.subject().shape.value_or(Extents(3));
    const Extents& weights = shapeIn(call.input(1));
    const Extents& feedback = shapeIn(call.input(2));
    need(input.size() == 3 && weights.size() == 3 && feedback.size() == 3);
    const bool batchFirst = call.flag("layout");
    const Extent& batch = input[batchFirst ? 0 : 1];
    const Extent& directions = weights[0];
    const Extent& hidden = feedback[call.flag("inputs_first") ? 1 : 2];
    call.output().shape =
        batchFirst ? Extents{batch, input[1], directions, hidden} : Extents{input[0], directions, batch, hidden};
    call.output(1).shape = call.output(2).shape =
        batchFirst ? Extents{batch, directions, hidden} : Extents{directions, batch, hidden};
    call.macs = input[0] * input[1] * (productOf(weights) + productOf(feedback));
}

/// Every matrix among the inputs from "first_weight" on meets each row of the subject once, unless it is a state.
void recurrentWork(Call& call) {
    call.macs = Extent();
    const Extents& input = shapeIn(call.subject());
    need(!input.empty());
    const std::vector<InputRole> roles = rolesOf(call.node());
    Extent perRow = 0;
    for (auto position = static_cast<std::size_t>(call.integer("first_weight")); position < call.inputCount();
         ++position) {
        if (call.hasInput(position) && roles[position] != InputRole::State &&
            shapeIn(call.input(position)).size() == 2) {
            perRow = perRow + productOf(shapeIn(call.input(position)));
        }
    }
    call.macs = productOf(Extents(input.begin(), input.end() - 1)) * perRow;
}

/// A "filter" is applied for each element of the result or, if "transposed", for each element of the subject.
void convolutionWork(Call& call) {
    call.macs = Extent();
    const Extent filter = productOf(call.extents("filter"));
    if (call.flag("transposed")) {
        call.macs = productOf(shapeIn(call.subject())) * filter;
    } else {
        call.macs.reset();
        call.macsPerElement = filter;
    }
}

/// Queries, keys and values are [batch, heads, length, size], or [batch, length, heads × size].
void attention(Call& call) {
    call.macs = Extent();
    const auto byHeads = [&](std::size_t position, std::string_view heads) {
        const Extents& shape = shapeIn(call.input(position));
        need(shape.size() == 3 || shape.size() == 4);
        const Extent count = shape.size() == 3 ? call.integer(heads) : shape[1];
        return shape.size() == 4 ? shape : Extents{shape[0], count, shape[1], floorDivide(shape[2], count)};
    };
    const Extents queries = byHeads(0, "q_num_heads");
    Extents keys = byHeads(1, "kv_num_heads");
    Extents values = byHeads(2, "kv_num_heads");
    call.output().shape = call.input(0).shape->size() == 4 ? Extents{queries[0], queries[1], queries[2], values[3]}
                                                           : Extents{queries[0], queries[2], queries[1] * values[3]};
    if (call.has("past_length")) {
        keys[2] = values[2] = keys[2] + productOf(call.extents("past_length"));
    }
    call.output(1).shape = keys;
    call.output(2).shape = values;
    call.output(3).shape = {queries[0], queries[1], queries[2], keys[2]};
    call.macs = queries[0] * queries[1] * queries[2] * keys[2] * (queries[3] + values[3]);
}

}  // namespace

Rules productRules() {
    static constexpr Rule rules[] = {
        {"matmul", matMul,
         "weight never_scalar may_avoid_scalar vector_stays_row transpose_a transpose_b batch_second_a batch_second_b"},
        {"fully_connected", fullyConnected, "weight keeps_axes kept_axes"},
        {"einsum", einsum, "equation"},
        {"recurrent", recurrent, "layout inputs_first"},
        {"recurrent_work", recurrentWork, "first_weight"},
        {"convolution_work", convolutionWork, "filter transposed"},
        {"attention", attention, "q_num_heads kv_num_heads past_length"},
    };
    return rules;
}

}  // namespace netloupe::shapes
