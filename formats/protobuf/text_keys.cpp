#include "formats/protobuf/text_keys.h"

#include <algorithm>
#include <cctype>
#include <utility>

namespace netloupe {

std::map<int, std::set<std::string>> keysByDepth(std::string_view text, int depth) {
    std::map<int, std::set<std::string>> keys;
    std::string word;
    bool wordEnded = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const auto letter = static_cast<unsigned char>(text[i]);
        const auto append = [&](unsigned char next) {
            if (next != '_') {
                word += static_cast<char>(std::tolower(next));
            }
        };
        if (letter == '#') {
            i = std::min(text.find('\n', i), text.size());
        } else if (letter == '"') {
            word.clear();
            for (++i; i < text.size() && text[i] != '"'; i += text[i] == '\\' ? 2 : 1) {
                append(static_cast<unsigned char>(text[i]));
            }
            wordEnded = true;
        } else if (std::isalnum(letter) != 0 || letter == '_') {
            if (std::exchange(wordEnded, false)) {
                word.clear();
            }
            append(letter);
        } else if (std::isspace(letter) != 0) {
            wordEnded = true;
        } else {
            if ((letter == ':' || letter == '{') && !word.empty()) {
                keys[depth].insert(word);
            }
            if (letter == '{') {
                ++depth;
            } else if (letter == '}') {
                --depth;
            }
            word.clear();
        }
    }
    return keys;
}

}  // namespace netloupe
