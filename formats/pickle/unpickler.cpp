#include "formats/pickle/unpickler.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <unordered_map>

#include <fmt/format.h>

#include "formats/binary/paged_bytes.h"
#include "formats/pickle/literals.h"

namespace netloupe::pickle {
namespace {

constexpr std::size_t mostObjects = 5'000'000;

/// The stack machine of Python's pickletools, with objects that do nothing.
class Machine {
public:
    Machine(const ByteRange& bytes, const Progress& progress) : bytes_(bytes), progress_(progress) {}

    /// Nothing if the pickle goes on after that many instructions.
    std::optional<Pickle> run(std::uint64_t mostInstructions) && {
        for (std::uint64_t done = 0; done < mostInstructions; ++done) {
            if (done % 4096 == 0) {
                progress_.report(static_cast<double>(at_) / static_cast<double>(bytes_.size()));
            }
            start_ = at_;
            const auto code = take<char>();
            if (code == '.') {
                pickle_.root = pop();
                pickle_.size = at_;
                return std::move(pickle_);
            }
            if (!pushLiteral(code) && !buildContainer(code) && !buildObject(code) && !manageStack(code)) {
                fail(
                    fmt::format("the pickle holds the unknown instruction 0x{:02x}", static_cast<unsigned char>(code)));
            }
        }
        return std::nullopt;
    }

private:
    [[noreturn]] void fail(const std::string& message) const { bytes_.fail(start_, message); }

    template <class T>
    T take() {
        return bytes_.scalar<T>(std::exchange(at_, at_ + sizeof(T)), "the pickle");
    }

    ByteRange takeRange(std::uint64_t count) {
        ByteRange range = bytes_.range().slice(at_, count, "a value of the pickle");
        at_ += count;
        return range;
    }

    std::string takeText(std::uint64_t count) {
        std::string text = bytes_.text(at_, count, "a text of the pickle");
        at_ += count;
        return text;
    }

    std::string takeLine() {
        std::string line;
        for (char next = take<char>(); next != '\n'; next = take<char>()) {
            line += next;
        }
        return line;
    }

    template <class Number>
    Number parse(std::string_view text) const {
        Number number{};
        if (std::from_chars(text.data(), text.data() + text.size(), number).ec != std::errc()) {
            fail("the pickle holds a number that cannot be read");
        }
        return number;
    }

    Object& push(Object::Kind kind) {
        if (pickle_.objects.size() >= mostObjects) {
            fail("the pickle holds more than five million objects");
        }
        stack_.push_back(&pickle_.objects.emplace_back());
        stack_.back()->kind = kind;
        return *stack_.back();
    }

    Object* top() const {
        if (stack_.size() <= (marks_.empty() ? 0 : marks_.back())) {
            fail("the pickle takes from an empty stack");
        }
        return stack_.back();
    }

    Object* pop() {
        Object* const object = top();
        stack_.pop_back();
        return object;
    }

    std::vector<const Object*> popLast(std::size_t count) {
        std::vector<const Object*> items(count);
        std::generate(items.rbegin(), items.rend(), [&] { return pop(); });
        return items;
    }

    std::vector<const Object*> popToMark() {
        if (marks_.empty()) {
            fail("the pickle lacks a mark");
        }
        std::vector<const Object*> items = popLast(stack_.size() - marks_.back());
        marks_.pop_back();
        return items;
    }

    void pushLong(std::uint64_t size) {
        const std::string digits = takeText(size);
        if (size > sizeof(std::int64_t)) {
            // No shape or setting is that large, but a random seed can be.
            std::string hexadecimal;
            std::for_each(digits.rbegin(), digits.rend(),
                          [&](unsigned char byte) { hexadecimal += fmt::format("{:02x}", byte); });
            push(Object::Text).text = "0x" + hexadecimal;
            return;
        }
        std::int64_t& number = push(Object::Integer).integer =
            !digits.empty() && static_cast<signed char>(digits.back()) < 0 ? -1 : 0;
        std::ranges::copy(digits, reinterpret_cast<char*>(&number));
    }

    void pushOldString(ByteRange bytes) {
        constexpr std::size_t longestText = 65536;
        Object& object = push(bytes.size() <= longestText ? Object::Text : Object::Bytes);
        object.text = object.kind == Object::Text ? bytes.readAll() : "";
        object.bytes = std::move(bytes);
    }

    bool pushLiteral(char code) {
        switch (code) {
            case 'N': push(Object::None); break;
            case '\x88':
            case '\x89': push(Object::Bool).integer = code == '\x88' ? 1 : 0; break;
            case 'K': push(Object::Integer).integer = take<std::uint8_t>(); break;
            case 'M': push(Object::Integer).integer = take<std::uint16_t>(); break;
            case 'J': push(Object::Integer).integer = take<std::int32_t>(); break;
            case 'I':
            case 'L': {
                const std::string line = takeLine();
                push(line == "00" || line == "01" ? Object::Bool : Object::Integer).integer = parse<std::int64_t>(line);
                break;
            }
            case '\x8a': pushLong(take<std::uint8_t>()); break;
            case '\x8b': pushLong(take<std::uint32_t>()); break;
            case 'F': push(Object::Real).real = parse<double>(takeLine()); break;
            case 'G': push(Object::Real).real = std::bit_cast<double>(__builtin_bswap64(take<std::uint64_t>())); break;
            case 'V': push(Object::Text).text = decodeRawUnicode(takeLine()); break;
            case '\x8c': push(Object::Text).text = takeText(take<std::uint8_t>()); break;
            case 'X': push(Object::Text).text = takeText(take<std::uint32_t>()); break;
            case '\x8d': push(Object::Text).text = takeText(take<std::uint64_t>()); break;
            case 'S': pushOldString(ByteRange::holding(decodeQuoted(takeLine()))); break;
            case 'U': pushOldString(takeRange(take<std::uint8_t>())); break;
            case 'T': pushOldString(takeRange(take<std::uint32_t>())); break;
            case 'C': push(Object::Bytes).bytes = takeRange(take<std::uint8_t>()); break;
            case 'B': push(Object::Bytes).bytes = takeRange(take<std::uint32_t>()); break;
            case '\x8e':
            case '\x96': push(Object::Bytes).bytes = takeRange(take<std::uint64_t>()); break;
            default: return false;
        }
        return true;
    }

    void append(const std::vector<const Object*>& items) {
        top()->items.insert(top()->items.end(), items.begin(), items.end());
    }

    void pushSequence(Object::Kind kind, std::vector<const Object*> items) { push(kind).items = std::move(items); }

    void addEntries(const std::vector<const Object*>& pairs) {
        for (std::size_t i = 0; i + 1 < pairs.size(); i += 2) {
            top()->entries.emplace_back(pairs[i], pairs[i + 1]);
        }
    }

    bool buildContainer(char code) {
        switch (code) {
            case ')': push(Object::Tuple); break;
            case ']':
            case '\x8f': push(Object::List); break;
            case '}': push(Object::Dict); break;
            case '\x85':
            case '\x86':
            case '\x87': pushSequence(Object::Tuple, popLast(code - '\x84')); break;
            case 't': pushSequence(Object::Tuple, popToMark()); break;
            case 'l':
            case '\x91': pushSequence(Object::List, popToMark()); break;
            case 'a': append(popLast(1)); break;
            case 'e':
            case '\x90': append(popToMark()); break;
            case 's': addEntries(popLast(2)); break;
            case 'u': addEntries(popToMark()); break;
            case 'd': {
                const std::vector<const Object*> pairs = popToMark();
                push(Object::Dict);
                addEntries(pairs);
                break;
            }
            default: return false;
        }
        return true;
    }

    void pushGlobal(std::string_view module, std::string_view name) {
        if (module.size() + name.size() > 4096) {
            fail("the pickle names a class that is too long");
        }
        push(Object::Global).text = fmt::format("{}.{}", module, name);
    }

    void pushNamedGlobal() {
        const std::string module = takeLine();
        pushGlobal(module, takeLine());
    }

    void pushCall(const std::vector<const Object*>& calleeAndArguments) {
        Object& call = push(Object::Call);
        call.callee = calleeAndArguments[0];
        call.arguments = calleeAndArguments[1];
    }

    /// As in Python 2's classes, whose arguments are not yet in a tuple.
    void pushInstance(std::vector<const Object*> arguments, bool classComesFirst) {
        if (!classComesFirst) {
            pushNamedGlobal();
            arguments.insert(arguments.begin(), pop());
        } else if (arguments.empty()) {
            fail("the pickle makes an instance of nothing");
        }
        pushSequence(Object::Tuple, {arguments.begin() + 1, arguments.end()});
        pushCall({arguments[0], pop()});
    }

    bool buildObject(char code) {
        switch (code) {
            case 'c': pushNamedGlobal(); break;
            case '\x93': {
                const std::vector<const Object*> names = popLast(2);
                pushGlobal(names[0]->text, names[1]->text);
                break;
            }
            case 'R':
            case '\x81': pushCall(popLast(2)); break;
            case '\x92': pushCall(popLast(3)); break;
            case 'i':
            case 'o': pushInstance(popToMark(), code == 'o'); break;
            case 'b': {
                const Object* state = pop();
                top()->state = state;
                break;
            }
            case 'P': push(Object::Text).text = takeLine(); [[fallthrough]];
            case 'Q': pushSequence(Object::Persistent, popLast(1)); break;
            case '\x82': pushGlobal("extension", std::to_string(take<std::uint8_t>())); break;
            case '\x83': pushGlobal("extension", std::to_string(take<std::uint16_t>())); break;
            case '\x84': pushGlobal("extension", std::to_string(take<std::uint32_t>())); break;
            case '\x97': fail("the pickle keeps its buffers outside the file");
            default: return false;
        }
        return true;
    }

    void recall(std::uint64_t key) {
        const auto found = memo_.find(key);
        if (found == memo_.end()) {
            fail("the pickle recalls an object that it never stored");
        }
        stack_.push_back(found->second);
    }

    bool manageStack(char code) {
        switch (code) {
            case '\x80': take<std::uint8_t>(); break;
            case '\x95': take<std::uint64_t>(); break;
            case '\x98': break;
            case '(': marks_.push_back(stack_.size()); break;
            case '0':
                if (!marks_.empty() && marks_.back() == stack_.size()) {
                    marks_.pop_back();
                } else {
                    pop();
                }
                break;
            case '1': popToMark(); break;
            case '2': stack_.push_back(top()); break;
            case 'p': memo_[parse<std::uint64_t>(takeLine())] = top(); break;
            case 'q': memo_[take<std::uint8_t>()] = top(); break;
            case 'r': memo_[take<std::uint32_t>()] = top(); break;
            case '\x94': memo_.emplace(memo_.size(), top()); break;
            case 'g': recall(parse<std::uint64_t>(takeLine())); break;
            case 'h': recall(take<std::uint8_t>()); break;
            case 'j': recall(take<std::uint32_t>()); break;
            default: return false;
        }
        return true;
    }

    PagedBytes bytes_;
    const Progress& progress_;
    std::uint64_t at_ = 0;
    std::uint64_t start_ = 0;
    Pickle pickle_;
    std::vector<Object*> stack_;
    std::vector<std::size_t> marks_;
    std::unordered_map<std::uint64_t, Object*> memo_;
};

}  // namespace

bool Pickle::mentionsModule(std::string_view prefix) const {
    return std::ranges::any_of(objects, [&](const Object& object) {
        return object.kind == Object::Global && object.text.starts_with(prefix);
    });
}

Pickle unpickle(const ByteRange& bytes, const Progress& progress) {
    std::optional<Pickle> pickle = Machine(bytes, progress).run(10 * mostObjects);
    if (!pickle) {
        throw FormatError(bytes.offset(), "the pickle has more than fifty million instructions");
    }
    return std::move(*pickle);
}

bool looksLikePickle(const ByteRange& bytes) {
    const std::string head = bytes.head(3);
    if (head.size() == 3 && head[0] == '\x80' && head[1] >= 2 && head[1] <= 5) {
        return true;
    }
    // The oldest protocols have no mark of their own.
    if (head != "(dp" && head != "(lp" && !head.starts_with("}q") && !head.starts_with("]q") && head != "cco") {
        return false;
    }
    try {
        Machine(bytes, {}).run(6);
        return true;
    } catch (const FormatError&) {
        return false;
    }
}

}  // namespace netloupe::pickle
