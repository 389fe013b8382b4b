#pragma once

#include <string_view>
#include <vector>

#include "core/model/meaning.h"

namespace netloupe {

/// Holds if the attribute is one of the words or numbers.
struct MeaningCondition {
    /// In place of an attribute: how many inputs the node has.
    static constexpr std::string_view inputCount = "inputs";
    /// As a word: the attribute is absent, null or an empty list.
    static constexpr std::string_view unset = "unset";

    std::string_view attribute;
    std::vector<std::string_view> words;
};

template <class Value>
struct MeaningCase {
    Value value;
    std::vector<MeaningCondition> conditions;
};

/// The first case whose conditions all hold gives the answer, which is unknown if none does.
template <class Value>
using MeaningCases = std::vector<MeaningCase<Value>>;

struct RoleRecord {
    InputRole role = InputRole::Other;
    /// Empty for a role that goes by its position in the list.
    std::string_view port;
    /// Such roles end the list, and take turns over all further inputs.
    bool repeats = false;
};

/// What a row of an operator table says that its operator means. The functions of meaning.h apply it to a node.
struct MeaningRecord {
    MeaningCases<std::vector<OperatorKind>> steps;
    MeaningCases<std::vector<RoleRecord>> roles;
    MeaningCases<std::vector<WeightAxis>> weightAxes;
    MeaningCases<DataLayout> layout;
    /// Beyond those of its kind.
    Traits traits;
};

}  // namespace netloupe
