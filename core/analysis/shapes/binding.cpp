#include "core/analysis/shapes/binding.h"

#include <algorithm>

#include "core/model/element_type.h"
#include "core/text/plain_text.h"

namespace netloupe::shapes {
namespace {

constexpr std::string_view commonArguments = "subject dtype result_layout macs macs_each unless";

std::vector<std::string_view> wordsIn(std::string_view text) {
    constexpr std::string_view blanks = " \t\n";
    std::vector<std::string_view> words;
    std::size_t start = text.find_first_not_of(blanks);
    while (start != std::string_view::npos) {
        const std::size_t end = text.find_first_of(blanks, start);
        words.push_back(text.substr(start, end - start));
        start = text.find_first_not_of(blanks, end);
    }
    return words;
}

const Rule& ruleNamed(std::string_view name) {
    const Rules rules = allRules();
    const auto found = std::ranges::find(rules, name, &Rule::name);
    if (found == rules.end()) {
        throw RuleError("unknown rule", name);
    }
    return *found;
}

bool namesAnInput(std::string_view argument) {
    return argument == "subject" || argument == "weight" || argument == "indices" || argument == "updates";
}

bool suits(const Origin& origin, std::string_view argument) {
    if (namesAnInput(argument)) {
        return origin.kind == Origin::Input;
    }
    if (argument.ends_with("_word")) {
        return origin.kind == Origin::Word;
    }
    if (argument == "result_layout" && origin.kind == Origin::Word) {
        return origin.word == "channels_first" || origin.word == "channels_last" || origin.word == "blocked";
    }
    if (!argument.ends_with("dtype")) {
        return origin.kind != Origin::Input && !origin.readsDtype() && origin.kind != Origin::Word;
    }
    if (origin.kind == Origin::Word) {
        return dataTypeNamed(origin.word).element != ElementType::Unknown;
    }
    return origin.readsDtype() || origin.kind == Origin::Attribute || origin.kind == Origin::ElementsOf ||
           origin.kind == Origin::Unknown;
}

void addAlternative(BoundArgument& argument, std::string_view text) {
    Origins origins = parseOrigins(text);
    const auto isSuitable = [&](const Origin& origin) { return suits(origin, argument.name); };
    const bool hasWrongCount = (origins.empty() && !Binding::spellsShape(argument.name)) ||
                               (namesAnInput(argument.name) && argument.alternatives.size() + origins.size() > 1);
    if (hasWrongCount || !std::ranges::all_of(origins, isSuitable)) {
        throw RuleError(std::string(argument.name) + " cannot be", text);
    }
    argument.alternatives.push_back(std::move(origins));
}

}  // namespace

Binding::Binding(std::string_view text) {
    const std::vector<std::string_view> words = wordsIn(text);
    rule_ = &ruleNamed(words.empty() ? text : words[0]);
    for (const std::string_view name : split(commonArguments, ' ')) {
        arguments_.push_back({name});
    }
    for (const std::string_view name : split(rule_->arguments, ' ')) {
        const Origin namesake{.kind = Origin::Attribute, .attribute = name};
        arguments_.push_back({name, {Origins{namesake}}});
    }
    declaredCount_ = arguments_.size();
    for (std::size_t next = 1; next < words.size(); ++next) {
        const std::size_t equals = words[next].find('=');
        if (equals == std::string_view::npos) {
            throw RuleError("expected ARGUMENT=VALUE in place of", words[next]);
        }
        BoundArgument& argument = give(words[next].substr(0, equals));
        addAlternative(argument, words[next].substr(equals + 1));
        while (next + 2 < words.size() && words[next + 1] == "or") {
            next += 2;
            addAlternative(argument, words[next]);
        }
    }
}

BoundArgument& Binding::give(std::string_view name) {
    const auto found = std::ranges::find(arguments_, name, &BoundArgument::name);
    if (found == arguments_.end() && !spellsShape(name)) {
        throw RuleError(std::string(rule_->name) + " has no argument", name);
    }
    BoundArgument& argument = found != arguments_.end() ? *found : arguments_.emplace_back();
    if (argument.isGiven) {
        throw RuleError("a second value is given for", name);
    }
    argument = {.name = name, .isGiven = true};
    return argument;
}

const BoundArgument& Binding::operator[](std::string_view name) const {
    // A rule's own arguments are asked for most, and come after the common ones.
    for (std::size_t position = arguments_.size(); position-- > 0;) {
        if (arguments_[position].name == name) {
            return arguments_[position];
        }
    }
    throw RuleError(std::string(rule_->name) + " reads the undeclared argument", name);
}

bool Binding::spellsShape(std::string_view argument) {
    const bool isNumbered =
        argument.size() == 6 && argument.starts_with("shape") && argument[5] >= '0' && argument[5] <= '9';
    return isNumbered || argument == "shape_last";
}

}  // namespace netloupe::shapes
