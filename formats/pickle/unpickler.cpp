#include "formats/pickle/unpickler.h"

#include <algorithm>
#include <bit>
#include <unordered_map>

#include <fmt/format.h>
#include <re2/re2.h>

#include "core/text/encodings.h"
#include "core/text/plain_text.h"
#include "formats/pickle/literals.h"
#include "formats/pickle/opcode.h"
#include "formats/pickle/pickled_array.h"
#include "formats/pickle/stack.h"

namespace netloupe::pickle {
namespace {

constexpr std::size_t mostObjects = 5'000'000;

/// The stack machine of Python's pickletools, with objects that do nothing.
class Machine {
public:
    Machine(const ByteRange& bytes, const Progress& progress) : input_(bytes), progress_(progress) {}

    /// False if the pickle goes on after that many instructions.
    bool run(std::uint64_t mostInstructions) {
        for (std::uint64_t done = 0; done < mostInstructions; ++done) {
            if (done % 4096 == 0) {
                progress_.report(static_cast<double>(input_.position()) / static_cast<double>(input_.size()));
            }
            input_.startInstruction();
            const auto code = input_.take<Opcode>();
            if (code == Opcode::Stop && outerStack_) {
                endInnerPickle();
            } else if (code == Opcode::Stop) {
                pickle_.root = stack_.pop();
                pickle_.size = input_.position();
                return true;
            } else if (!pushLiteral(code) && !buildContainer(code) && !buildObject(code) && !manageStack(code)) {
                input_.fail(
                    fmt::format("the pickle holds the unknown instruction 0x{:02x}", static_cast<unsigned>(code)));
            }
        }
        return false;
    }

    /// For a look at the classes alone, since the older protocols write arrays as texts.
    void skipLongTexts() { longestText_ = 4096; }

    Pickle& result() { return pickle_; }

private:
    Object& push(Object::Kind kind) {
        if (pickle_.objects.size() >= mostObjects) {
            input_.fail("the pickle holds more than five million objects");
        }
        Object& object = pickle_.objects.emplace_back();
        object.kind = kind;
        stack_.push(&object);
        return object;
    }

    /// Each is kept once, since a data set can list millions of them.
    void pushSmallInteger(std::uint16_t number) {
        Object*& known = smallIntegers_[number];
        if (known == nullptr) {
            known = &push(Object::Integer);
            known->integer = number;
        } else {
            stack_.push(known);
        }
    }

    void pushDecimal(const std::string& line) {
        const std::string_view digits = std::string_view(line).substr(0, line.find('L'));
        if (const std::optional<std::int64_t> number = parseNumber<std::int64_t>(digits)) {
            push(line == "00" || line == "01" ? Object::Bool : Object::Integer).integer = *number;
        } else if (!digits.empty() && digits.find_first_not_of("-0123456789") == std::string_view::npos) {
            push(Object::Text).text = digits;
        } else {
            input_.fail("the pickle holds a number that cannot be read");
        }
    }

    void pushText(std::uint64_t size) {
        if (size > longestText_) {
            push(Object::Bytes).bytes = input_.takeRange(size);
        } else {
            push(Object::Text).text = input_.takeText(size);
        }
    }

    void pushLong(std::uint64_t size) {
        const std::string digits = input_.takeText(size);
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
            case Opcode::BinInt1: pushSmallInteger(input_.take<std::uint8_t>()); break;
            case Opcode::BinInt2: pushSmallInteger(input_.take<std::uint16_t>()); break;
            case Opcode::BinInt: push(Object::Integer).integer = input_.take<std::int32_t>(); break;
            case Opcode::Int:
            case Opcode::Long: pushDecimal(input_.takeLine()); break;
            case Opcode::Long1: pushLong(input_.take<std::uint8_t>()); break;
            case Opcode::Long4: pushLong(input_.take<std::uint32_t>()); break;
            case Opcode::Float: push(Object::Real).real = input_.takeNumberLine<double>(); break;
            case Opcode::BinFloat:
                push(Object::Real).real = std::bit_cast<double>(__builtin_bswap64(input_.take<std::uint64_t>()));
                break;
            case Opcode::Unicode: push(Object::Text).text = decodeRawUnicode(input_.takeLine()); break;
            case Opcode::ShortBinUnicode: pushText(input_.take<std::uint8_t>()); break;
            case Opcode::BinUnicode: pushText(input_.take<std::uint32_t>()); break;
            case Opcode::BinUnicode8: pushText(input_.take<std::uint64_t>()); break;
            case Opcode::String: pushOldString(ByteRange::holding(decodeQuoted(input_.takeLine()))); break;
            case Opcode::ShortBinString: pushOldString(input_.takeRange(input_.take<std::uint8_t>())); break;
            case Opcode::BinString: pushOldString(input_.takeRange(input_.take<std::uint32_t>())); break;
            case Opcode::ShortBinBytes:
                push(Object::Bytes).bytes = input_.takeRange(input_.take<std::uint8_t>());
                break;
            case Opcode::BinBytes: push(Object::Bytes).bytes = input_.takeRange(input_.take<std::uint32_t>()); break;
            case Opcode::BinBytes8:
            case Opcode::ByteArray8: push(Object::Bytes).bytes = input_.takeRange(input_.take<std::uint64_t>()); break;
            default: return false;
        }
        return true;
    }

    void append(const std::vector<const Object*>& items) {
        stack_.top()->items.insert(stack_.top()->items.end(), items.begin(), items.end());
    }

    void pushSequence(Object::Kind kind, std::vector<const Object*> items) { push(kind).items = std::move(items); }

    void pushTuple(std::size_t count) { pushSequence(Object::Tuple, stack_.popLast(count)); }

    void addEntries(const std::vector<const Object*>& pairs) {
        for (std::size_t i = 0; i + 1 < pairs.size(); i += 2) {
            stack_.top()->entries.emplace_back(pairs[i], pairs[i + 1]);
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
            case Opcode::Tuple: pushSequence(Object::Tuple, stack_.popToMark()); break;
            case Opcode::List:
            case Opcode::FrozenSet: pushSequence(Object::List, stack_.popToMark()); break;
            case Opcode::Append: append(stack_.popLast(1)); break;
            case Opcode::Appends:
            case Opcode::AddItems: append(stack_.popToMark()); break;
            case Opcode::SetItem: addEntries(stack_.popLast(2)); break;
            case Opcode::SetItems: addEntries(stack_.popToMark()); break;
            case Opcode::Dict: {
                const std::vector<const Object*> pairs = stack_.popToMark();
                push(Object::Dict);
                addEntries(pairs);
                break;
            }
            default: return false;
        }
        return true;
    }

    void pushGlobal(std::string_view module, std::string_view name) {
        // A few bytes can join two remembered texts again and again.
        constexpr std::uint64_t spareBytes = 1U << 24U;
        classNameBytes_ += module.size() + name.size();
        if (module.size() + name.size() > 4096 || classNameBytes_ > spareBytes + 16 * input_.position()) {
            input_.fail("the pickle names a class that is too long");
        }
        push(Object::Global).text = fmt::format("{}.{}", module, name);
    }

    void pushNamedGlobal() {
        const std::string module = input_.takeLine();
        pushGlobal(module, input_.takeLine());
    }

    /// Protocols before 3 write bytes as a call that encodes a text.
    void pushEncoded(const Object& text) {
        const auto [entry, isNew] = encoded_.try_emplace(&text);
        if (isNew) {
            entry->second = ByteRange::holding(latin1Of(text.text));
        }
        push(Object::Bytes).bytes = entry->second;
    }

    void pushCall(const std::vector<const Object*>& calleeAndArguments) {
        if (calleeAndArguments[0]->className() == "_codecs.encode") {
            pushEncoded(calleeAndArguments[1]->item(0));
            return;
        }
        Object& call = push(Object::Call);
        call.callee = calleeAndArguments[0];
        call.arguments = calleeAndArguments[1];
    }

    /// As in Python 2's classes, whose arguments are not yet in a tuple.
    void pushInstance(const std::vector<const Object*>& classAndArguments) {
        if (classAndArguments.empty()) {
            input_.fail("the pickle makes an instance of nothing");
        }
        pushSequence(Object::Tuple, {classAndArguments.begin() + 1, classAndArguments.end()});
        pushCall({classAndArguments[0], stack_.pop()});
    }

    void pushInstanceOfNamedClass() {
        std::vector<const Object*> items = stack_.popToMark();
        pushNamedGlobal();
        items.insert(items.begin(), stack_.pop());
        pushInstance(items);
    }

    void setState(const Object& state) {
        Object& object = *stack_.top();
        object.state = &state;
        if (isJoblibWrapper(object) && !outerStack_) {
            takeArrayOf(object);
        }
    }

    /// joblib interrupts its pickle with the elements of each array: their bytes, or another pickle.
    void takeArrayOf(Object& wrapper) {
        const Object& dtype = wrapper.member("dtype");
        if (holdsObjects(dtype)) {
            outerStack_ = std::exchange(stack_, Stack(input_));
            return;
        }
        if (wrapper.member("numpy_array_alignment_bytes")) {
            input_.takeRange(input_.take<std::uint8_t>());
        }
        wrapper.bytes = input_.takeRange(bytesFor(shapeIn(wrapper.member("shape")), itemSizeOf(dtype)));
    }

    void endInnerPickle() {
        const Object* const array = stack_.pop();
        stack_ = *std::exchange(outerStack_, std::nullopt);
        stack_.top()->items = {array};
    }

    bool buildObject(Opcode code) {
        switch (code) {
            case Opcode::Global: pushNamedGlobal(); break;
            case Opcode::StackGlobal: {
                const std::vector<const Object*> names = stack_.popLast(2);
                pushGlobal(names[0]->text, names[1]->text);
                break;
            }
            case Opcode::Reduce:
            case Opcode::NewObject: pushCall(stack_.popLast(2)); break;
            case Opcode::NewObjectEx: pushCall(stack_.popLast(3)); break;
            case Opcode::Instance: pushInstanceOfNamedClass(); break;
            case Opcode::Object: pushInstance(stack_.popToMark()); break;
            case Opcode::Build: setState(*stack_.pop()); break;
            case Opcode::PersistentId: push(Object::Text).text = input_.takeLine(); [[fallthrough]];
            case Opcode::BinPersistentId: pushSequence(Object::Persistent, stack_.popLast(1)); break;
            case Opcode::Extension1: pushGlobal("extension", std::to_string(input_.take<std::uint8_t>())); break;
            case Opcode::Extension2: pushGlobal("extension", std::to_string(input_.take<std::uint16_t>())); break;
            case Opcode::Extension4: pushGlobal("extension", std::to_string(input_.take<std::uint32_t>())); break;
            case Opcode::NextBuffer: input_.fail("the pickle keeps its buffers outside the file");
            default: return false;
        }
        return true;
    }

    bool manageStack(Opcode code) {
        switch (code) {
            case Opcode::Protocol: input_.take<std::uint8_t>(); break;
            case Opcode::Frame: input_.take<std::uint64_t>(); break;
            case Opcode::ReadOnlyBuffer: break;
            case Opcode::Mark: stack_.mark(); break;
            case Opcode::Pop: stack_.discard(); break;
            case Opcode::PopMark: stack_.popToMark(); break;
            case Opcode::Dup: stack_.push(stack_.top()); break;
            case Opcode::Put: stack_.remember(input_.takeNumberLine<std::uint64_t>()); break;
            case Opcode::BinPut: stack_.remember(input_.take<std::uint8_t>()); break;
            case Opcode::LongBinPut: stack_.remember(input_.take<std::uint32_t>()); break;
            case Opcode::Memoize: stack_.rememberAsNext(); break;
            case Opcode::Get: stack_.recall(input_.takeNumberLine<std::uint64_t>()); break;
            case Opcode::BinGet: stack_.recall(input_.take<std::uint8_t>()); break;
            case Opcode::LongBinGet: stack_.recall(input_.take<std::uint32_t>()); break;
            default: return false;
        }
        return true;
    }

    Input input_;
    const Progress& progress_;
    Pickle pickle_;
    Stack stack_{input_};
    /// Set while a pickle within the pickle is read.
    std::optional<Stack> outerStack_;
    std::unordered_map<std::uint16_t, Object*> smallIntegers_;
    std::unordered_map<const Object*, ByteRange> encoded_;
    std::uint64_t classNameBytes_ = 0;
    std::uint64_t longestText_ = UINT64_MAX;
};

}  // namespace

bool Pickle::mentionsModule(std::string_view prefix) const {
    return std::ranges::any_of(objects, [&](const Object& object) {
        return object.kind == Object::Global && object.text.starts_with(prefix);
    });
}

Pickle unpickle(const ByteRange& bytes, const Progress& progress) {
    Machine machine(bytes, progress);
    if (!machine.run(10 * mostObjects)) {
        throw FormatError(bytes.offset(), "the pickle has more than fifty million instructions");
    }
    return std::move(machine.result());
}

bool isPickleOfModule(const ByteRange& bytes, std::string_view prefix) {
    if (!looksLikePickle(bytes)) {
        return false;
    }
    const Progress unwatched;
    Machine machine(bytes, unwatched);
    machine.skipLongTexts();
    try {
        machine.run(20'000);
    } catch (const FormatError&) {
        // What came before the damage still counts.
    }
    return machine.result().mentionsModule(prefix);
}

bool looksLikePickle(const ByteRange& bytes) {
    const std::string head = bytes.head(256);
    if (head.size() >= 3 && head[0] == '\x80' && head[1] >= 2 && head[1] <= 5) {
        return true;
    }
    // The oldest protocols have no mark of their own.
    static const RE2 oldStart(R"(\([dl]p|[}\]]q|\(*c[\w.]+\n[\w.]+\n[pq(])", RE2::Latin1);
    if (!oldStart.Match(head, 0, head.size(), RE2::ANCHOR_START, nullptr, 0)) {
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
