#include "formats/pickle/object_text.h"

#include <fmt/format.h>

#include "core/text/display_text.h"
#include "formats/pickle/arrays.h"

namespace netloupe::pickle {

namespace {

class PythonWriter {
public:
    explicit PythonWriter(std::size_t limit) : limit_(limit) {}

    std::string textOf(const Object& object) && {
        write(object, 0);
        return std::move(text_);
    }

private:
    bool isFull() const { return text_.size() > limit_; }
    std::size_t room() const { return isFull() ? 0 : limit_ + 1 - text_.size(); }
    void append(std::string_view more) { text_ += more.substr(0, room()); }

    void write(const Object& object, int depth) {
        constexpr int deepest = 32;
        if (depth > deepest) {
            append("…");
            return;
        }
        switch (object.kind) {
            case Object::None: append("None"); break;
            case Object::Bool: append(object.integer != 0 ? "True" : "False"); break;
            case Object::Integer: append(std::to_string(object.integer)); break;
            case Object::Real: writeReal(object.real); break;
            case Object::Text: writeQuoted("'", object.text); break;
            case Object::Bytes: writeQuoted("b'", printable(object.bytes.head(room()))); break;
            case Object::Global: append(object.text); break;
            case Object::List: writeContent("[", object, "]", depth); break;
            case Object::Dict: writeContent("{", object, "}", depth); break;
            case Object::Call: writeCall(object, depth); break;
            default: writeContent("(", object, object.items.size() == 1 ? ",)" : ")", depth); break;
        }
    }

    void writeReal(double number) {
        const std::string digits = fmt::format("{}", number);
        append(digits.find_first_of(".en") == std::string::npos ? digits + ".0" : digits);
    }

    void writeQuoted(std::string_view opening, std::string_view content) {
        append(opening);
        append(content);
        append("'");
    }

    void writeContent(std::string_view opening, const Object& object, std::string_view closing, int depth) {
        append(opening);
        std::string_view separator;
        for (std::size_t i = 0; i < object.items.size() && !isFull(); ++i) {
            append(std::exchange(separator, ", "));
            write(*object.items[i], depth + 1);
        }
        for (std::size_t i = 0; i < object.entries.size() && !isFull(); ++i) {
            append(std::exchange(separator, ", "));
            write(*object.entries[i].first, depth + 1);
            append(": ");
            write(*object.entries[i].second, depth + 1);
        }
        append(closing);
    }

    void writeCall(const Object& call, int depth) {
        if (const std::optional<Scalar> scalar = scalarOf(call)) {
            append(scalarText(*scalar));
            return;
        }
        append(call.shortClassName());
        writeContent("(", *call.arguments, ")", depth);
        if (!call.items.empty() || !call.entries.empty()) {
            writeContent("{", call, "}", depth);
        }
        if (call.state != nullptr && !isFull()) {
            write(*call.state, depth + 1);
        }
    }

    std::size_t limit_;
    std::string text_;
};

std::optional<Scalar> numpyScalarOf(const Object& call) {
    constexpr std::uint64_t largest = 4096;
    const std::optional<Value> value = call.shortClassName() == "scalar" ? numpyValueOf(call) : std::nullopt;
    if (!value || value->tensor->state != DataState::Present || value->tensor->storedBytes > largest) {
        return std::nullopt;
    }
    return leadingScalars(*value->tensor, 1).at(0);
}

bool continuesCharacter(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

}  // namespace

std::optional<Scalar> scalarOf(const Object& object) {
    switch (object.kind) {
        case Object::Bool: return object.integer != 0;
        case Object::Integer: return object.integer;
        case Object::Real: return object.real;
        case Object::Text: return object.text;
        case Object::Bytes: return object.bytes.readAll();
        case Object::Call: return numpyScalarOf(object);
        default: return std::nullopt;
    }
}

std::string pythonTextOf(const Object& object, std::size_t limit) {
    return PythonWriter(limit).textOf(object);
}

std::string keyTextOf(const Object& key, std::size_t limit) {
    if (key.kind == Object::Text) {
        return endsOf(key.text, limit);
    }
    const std::optional<Scalar> scalar = key.kind == Object::Call ? scalarOf(key) : std::nullopt;
    if (scalar && std::holds_alternative<std::string>(*scalar)) {
        return endsOf(std::get<std::string>(*scalar), limit);
    }
    return endsOf(pythonTextOf(key, limit), limit);
}

std::string endsOf(std::string_view text, std::size_t limit) {
    if (text.size() <= limit) {
        return std::string(text);
    }
    std::size_t headSize = limit / 2;
    while (headSize > 0 && continuesCharacter(text[headSize])) {
        --headSize;
    }
    std::string_view tail = text.substr(text.size() - limit / 2);
    while (!tail.empty() && continuesCharacter(tail.front())) {
        tail.remove_prefix(1);
    }
    return fmt::format("{}…{}", text.substr(0, headSize), tail);
}

}  // namespace netloupe::pickle
