#include "formats/numpy/python_literal.h"

#include "formats/json/json_document.h"

namespace netloupe::numpy {
namespace {

char jsonSpellingOf(char mark) {
    switch (mark) {
        case '(': return '[';
        case 'T': return 't';
        case 'F': return 'f';
        default: return mark;
    }
}

}  // namespace

std::string asJson(std::string_view literal) {
    std::string json;
    for (std::size_t at = 0; at < literal.size(); ++at) {
        const char mark = literal[at];
        if (mark == '\'' || mark == '"') {
            std::string text;
            for (++at; at < literal.size() && literal[at] != mark; ++at) {
                text += literal[literal[at] == '\\' && at + 1 < literal.size() ? ++at : at];
            }
            json += JsonValue(text).dump(-1, ' ', false, JsonValue::error_handler_t::replace);
        } else if (mark == ')' || mark == ']' || mark == '}') {
            json.resize(json.size() - (json.ends_with(',') ? 1 : 0));
            json += mark == ')' ? ']' : mark;
        } else if (mark != ' ' && mark != 'L' && (mark != 'u' || json.ends_with("tr"))) {
            // Python 2 writes 3L and u'name'.
            json += jsonSpellingOf(mark);
        }
    }
    return json;
}

}  // namespace netloupe::numpy
