#include "app/cli/words.h"

#include <fmt/format.h>

namespace netloupe::cli {
namespace {

class WordSorter {
public:
    WordSorter(const Command& command, std::span<const std::string> words) : command_(command), rest_(words) {}

    SortedWords run() && {
        while (!rest_.empty()) {
            const std::string_view word = take();
            if (word == "--") {
                sorted_.operands.insert(sorted_.operands.end(), rest_.begin(), rest_.end());
                break;
            }
            if (word.starts_with("--")) {
                readLongOption(word.substr(2));
            } else if (word.starts_with('-') && word != "-") {
                readShortOptions(word.substr(1));
            } else {
                sorted_.operands.emplace_back(word);
            }
        }
        return std::move(sorted_);
    }

private:
    std::string_view take() {
        const std::string& word = rest_.front();
        rest_ = rest_.subspan(1);
        return word;
    }

    const Option& optionCalled(std::string_view name) const {
        for (const Option& option : command_.options) {
            if (name == option.name || (option.shortName != nullptr && name == option.shortName)) {
                return option;
            }
        }
        throw UsageError(fmt::format("unknown option '{}'", name));
    }

    void add(const Option& option, std::optional<std::string_view> value) {
        if (option.isSwitch() && value) {
            throw UsageError(fmt::format("--{} takes no value", option.name));
        }
        sorted_.options.push_back(std::string("--") + option.name);
        if (value) {
            sorted_.options.emplace_back(*value);
        } else if (!option.isSwitch()) {
            if (rest_.empty()) {
                throw UsageError(fmt::format("--{} takes {}, and nothing follows it", option.name, option.value));
            }
            // Whatever follows is the value, even if it starts with a dash.
            sorted_.options.emplace_back(take());
        }
    }

    void readLongOption(std::string_view text) {
        const std::size_t equals = text.find('=');
        const Option& option = optionCalled(text.substr(0, equals));
        if (equals != std::string_view::npos) {
            add(option, text.substr(equals + 1));
            return;
        }
        add(option, std::nullopt);
        while (option.takesList() && !rest_.empty() && !rest_.front().starts_with('-')) {
            add(option, take());
        }
    }

    /// Switches can be run together, and the first other option takes the rest of the word.
    void readShortOptions(std::string_view letters) {
        while (!letters.empty()) {
            const Option& option = optionCalled(letters.substr(0, 1));
            letters.remove_prefix(1);
            if (!option.isSwitch() && !letters.empty()) {
                add(option, letters.substr(letters.starts_with('=') ? 1 : 0));
                return;
            }
            add(option, std::nullopt);
        }
    }

    const Command& command_;
    std::span<const std::string> rest_;
    SortedWords sorted_;
};

}  // namespace

SortedWords sortWords(const Command& command, std::span<const std::string> words) {
    return WordSorter(command, words).run();
}

}  // namespace netloupe::cli
