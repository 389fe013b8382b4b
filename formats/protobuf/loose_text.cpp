#include "formats/protobuf/loose_text.h"

#include "formats/text/settings.h"
#include "formats/text/text_cursor.h"

namespace netloupe {
namespace {

class LooseParser {
public:
    explicit LooseParser(std::string_view text) : text_(text, "#") {}

    /// Up to that sign, or to the end if it is empty.
    Attributes fields(std::string_view close) {
        const TextCursor::Nesting nesting(text_);
        Attributes all;
        while (close.empty() ? !text_.atEnd() : !text_.takeIf(close)) {
            const std::string name(text_.takeWord());
            if (name.empty()) {
                text_.fail("the name of a field");
            }
            text_.takeIf(":");
            if (text_.takeIf("[")) {
                for (; !text_.takeIf("]"); text_.takeIf(",")) {
                    all.push_back({name, value()});
                }
            } else {
                all.push_back({name, value()});
            }
            text_.takeIf(text_.isAt(";") ? ";" : ",");
        }
        return all;
    }

private:
    AttributeValue value() {
        if (text_.isAt("{") || text_.isAt("<")) {
            return {fields(text_.take(1) == "{" ? "}" : ">")};
        }
        if (text_.isAt("\"")) {
            return {std::string(text_.takeQuoted())};
        }
        if (text_.isAt("'")) {
            const std::size_t end = text_.rest().find('\'', 1);
            if (end == std::string_view::npos) {
                text_.fail("a whole string");
            }
            return {std::string(text_.take(end + 1).substr(1, end - 1))};
        }
        AttributeValue setting = settingFromText(text_.takeNumber());
        return setting.as<std::string>() != nullptr ? AttributeValue{EnumName{*setting.as<std::string>()}}
                                                    : std::move(setting);
    }

    TextCursor text_;
};

}  // namespace

Attributes parseLooseText(std::string_view text) {
    return LooseParser(text).fields({});
}

}  // namespace netloupe
