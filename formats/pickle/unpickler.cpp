#include "formats/pickle/unpickler.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <unordered_map>

#include <fmt/format.h>

#include "formats/binary/paged_bytes.h"
#include "formats/pickle/literals.h"
#include "formats/pickle/opcode.h"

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
            const auto code = take<Opcode>();
            if (code == Opcode::Stop) {
                pickle_.root = pop();
                pickle_.size = at_;
                return std::move(pickle_);
            }
            if (!pushLiteral(code) && !buildContainer(code) && !buildObject(code) && !manageStack(code)) {
                fail(fmt::format("the pickle holds the unknown instruction 0x{:02x}", static_cast<unsigned>(code)));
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
        const bool isNegative = !digits.empty() && static_cast<signed char>(digits.back()) < 0;
        std::int64_t number = isNegative ? -1 : 0;
        std::ranges::copy(digits, reinterpret_cast<char*>(&number));
        push(Object::Integer).integer = number;
    }

    void pushOldString(ByteRange bytes) {
        constexpr std::size_t longestText = 65536;
        Object& object = push(bytes.size() <= longestText ? Object::Text : Object::Bytes);
        object.text = object.kind == Object::Text ? bytes.readAll() : "";
        object.bytes = std::move(bytes);
    }

    bool pushLiteral(Opcode code) {
        switch (code) {
            case Opcode::None: push(Object::None); break;
            case Opcode::NewTrue: push(Object::Bool).integer = 1; break;
            case Opcode::NewFalse: push(Object::Bool).integer = 0; break;
            case Opcode::BinInt1: push(Object::Integer).integer = take<std::uint8_t>(); break;
            case Opcode::BinInt2: push(Object::Integer).integer = take<std::uint16_t>(); break;
            case Opcode::BinInt: push(Object::Integer).integer = take<std::int32_t>(); break;
            case Opcode::Int:
            case Opcode::Long: {
                const std::string line = takeLine();
                push(line == "00" || line == "01" ? Object::Bool : Object::Integer).integer = parse<std::int64_t>(line);
                break;
            }
            case Opcode::Long1: pushLong(take<std::uint8_t>()); break;
            case Opcode::Long4: pushLong(take<std::uint32_t>()); break;
            case Opcode::Float: push(Object::Real).real = parse<double>(takeLine()); break;
            case Opcode::BinFloat:
                push(Object::Real).real = std::bit_cast<double>(__builtin_bswap64(take<std::uint64_t>()));
                break;
            case Opcode::Unicode: push(Object::Text).text = decodeRawUnicode(takeLine()); break;
            case Opcode::ShortBinUnicode: push(Object::Text).text = takeText(take<std::uint8_t>()); break;
            case Opcode::BinUnicode: push(Object::Text).text = takeText(take<std::uint32_t>()); break;
            case Opcode::BinUnicode8: push(Object::Text).text = takeText(take<std::uint64_t>()); break;
            case Opcode::String: pushOldString(ByteRange::holding(decodeQuoted(takeLine()))); break;
            case Opcode::ShortBinString: pushOldString(takeRange(take<std::uint8_t>())); break;
            case Opcode::BinString: pushOldString(takeRange(take<std::uint32_t>())); break;
            case Opcode::ShortBinBytes: push(Object::Bytes).bytes = takeRange(take<std::uint8_t>()); break;
            case Opcode::BinBytes: push(Object::Bytes).bytes = takeRange(take<std::uint32_t>()); break;
            case Opcode::BinBytes8:
            case Opcode::ByteArray8: push(Object::Bytes).bytes = takeRange(take<std::uint64_t>()); break;
            default: return false;
        }
        return true;
    }

    void append(const std::vector<const Object*>& items) {
        top()->items.insert(top()->items.end(), items.begin(), items.end());
    }

    void pushSequence(Object::Kind kind, std::vector<const Object*> items) { push(kind).items = std::move(items); }

    void pushTuple(std::size_t count) { pushSequence(Object::Tuple, popLast(count)); }

    void addEntries(const std::vector<const Object*>& pairs) {
        for (std::size_t i = 0; i + 1 < pairs.size(); i += 2) {
            top()->entries.emplace_back(pairs[i], pairs[i + 1]);
        }
    }

    bool buildContainer(Opcode code) {
        switch (code) {
            case Opcode::EmptyTuple: push(Object::Tuple); break;
            case Opcode::EmptyList:
            case Opcode::EmptySet: push(Object::List); break;
            case Opcode::EmptyDict: push(Object::Dict); break;
            case Opcode::Tuple1: pushTuple(1); break;
            case Opcode::Tuple2: pushTuple(2); break;
            case Opcode::Tuple3: pushTuple(3); break;
            case Opcode::Tuple: pushSequence(Object::Tuple, popToMark()); break;
            case Opcode::List:
            case Opcode::FrozenSet: pushSequence(Object::List, popToMark()); break;
            case Opcode::Append: append(popLast(1)); break;
            case Opcode::Appends:
            case Opcode::AddItems: append(popToMark()); break;
            case Opcode::SetItem: addEntries(popLast(2)); break;
            case Opcode::SetItems: addEntries(popToMark()); break;
            case Opcode::Dict: {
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
    void pushInstance(const std::vector<const Object*>& classAndArguments) {
        if (classAndArguments.empty()) {
            fail("the pickle makes an instance of nothing");
        }
        pushSequence(Object::Tuple, {classAndArguments.begin() + 1, classAndArguments.end()});
        pushCall({classAndArguments[0], pop()});
    }

    void pushInstanceOfNamedClass() {
        std::vector<const Object*> items = popToMark();
        pushNamedGlobal();
        items.insert(items.begin(), pop());
        pushInstance(items);
    }

    bool buildObject(Opcode code) {
        switch (code) {
            case Opcode::Global: pushNamedGlobal(); break;
            case Opcode::StackGlobal: {
                const std::vector<const Object*> names = popLast(2);
                pushGlobal(names[0]->text, names[1]->text);
                break;
            }
            case Opcode::Reduce:
            case Opcode::NewObject: pushCall(popLast(2)); break;
            case Opcode::NewObjectEx: pushCall(popLast(3)); break;
            case Opcode::Instance: pushInstanceOfNamedClass(); break;
            case Opcode::Object: pushInstance(popToMark()); break;
            case Opcode::Build: {
                const Object* state = pop();
                top()->state = state;
                break;
            }
            case Opcode::PersistentId: push(Object::Text).text = takeLine(); [[fallthrough]];
            case Opcode::BinPersistentId: pushSequence(Object::Persistent, popLast(1)); break;
            case Opcode::Extension1: pushGlobal("extension", std::to_string(take<std::uint8_t>())); break;
            case Opcode::Extension2: pushGlobal("extension", std::to_string(take<std::uint16_t>())); break;
            case Opcode::Extension4: pushGlobal("extension", std::to_string(take<std::uint32_t>())); break;
            case Opcode::NextBuffer: fail("the pickle keeps its buffers outside the file");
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

    bool manageStack(Opcode code) {
        switch (code) {
            case Opcode::Protocol: take<std::uint8_t>(); break;
            case Opcode::Frame: take<std::uint64_t>(); break;
            case Opcode::ReadOnlyBuffer: break;
            case Opcode::Mark: marks_.push_back(stack_.size()); break;
            case Opcode::Pop:
                if (!marks_.empty() && marks_.back() == stack_.size()) {
                    marks_.pop_back();
                } else {
                    pop();
                }
                break;
            case Opcode::PopMark: popToMark(); break;
            case Opcode::Dup: stack_.push_back(top()); break;
            case Opcode::Put: memo_[parse<std::uint64_t>(takeLine())] = top(); break;
            case Opcode::BinPut: memo_[take<std::uint8_t>()] = top(); break;
            case Opcode::LongBinPut: memo_[take<std::uint32_t>()] = top(); break;
            case Opcode::Memoize: memo_.emplace(memo_.size(), top()); break;
            case Opcode::Get: recall(parse<std::uint64_t>(takeLine())); break;
            case Opcode::BinGet: recall(take<std::uint8_t>()); break;
            case Opcode::LongBinGet: recall(take<std::uint32_t>()); break;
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
