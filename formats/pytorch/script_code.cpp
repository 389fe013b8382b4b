#include "formats/pytorch/script_code.h"

#include <algorithm>

#include "core/model/errors.h"
#include "core/text/display_text.h"

namespace netloupe::pytorch {
namespace {

std::string nameDefinedBy(const ScriptLine& line) {
    return line.tokens.size() > 1 ? line.tokens[1].text : "";
}

}  // namespace

void ScriptCode::readFileOf(const std::string& name) {
    constexpr std::uint64_t mostBytes = 64U << 20U;
    const std::string package = name.substr(0, name.rfind('.'));
    std::string path = "code/" + package;
    std::ranges::replace(path, '.', '/');
    path += ".py";
    if (files_.contains(path) || !records_.contains(path)) {
        return;
    }
    const ByteRange text = records_.open(path);
    bytesRead_ += std::min(text.size(), mostBytes + 1);
    if (bytesRead_ > mostBytes) {
        throw Error("it is larger than " + byteSize(mostBytes) + ", which is the limit");
    }
    std::span<const ScriptLine> lines = files_[path] = scriptLinesOf(text.readAll());
    while (!lines.empty()) {
        const std::span<const ScriptLine> block = blockAtStartOf(lines);
        lines = lines.subspan(block.size());
        if (block[0].startsWith("def")) {
            sources_.emplace(package + '.' + nameDefinedBy(block[0]), block);
        } else if (block[0].startsWith("class")) {
            addClass(package + '.' + nameDefinedBy(block[0]), block);
        }
    }
}

void ScriptCode::addClass(const std::string& name, std::span<const ScriptLine> block) {
    ScriptClass& added = classes_[name];
    const bool isTuple = std::ranges::count(block[0].tokens, "NamedTuple", &ScriptToken::text) > 0;
    for (std::span<const ScriptLine> lines = block.subspan(1); !lines.empty();) {
        const std::span<const ScriptLine> member = blockAtStartOf(lines);
        lines = lines.subspan(member.size());
        const std::vector<ScriptToken>& tokens = member[0].tokens;
        if (member[0].startsWith("def")) {
            added.methods.push_back(nameDefinedBy(member[0]));
            sources_.emplace(name + '.' + added.methods.back(), member);
        } else if (isTuple) {
            added.fields.push_back(tokens[0].text);
        } else if (tokens.size() > 2 && tokens[2].text == "Final") {
            if (std::optional<Statement> constant = parseAssignment(member[0])) {
                added.constants.emplace(tokens[0].text, std::move(constant->value));
            }
        }
    }
}

const ScriptFunction* ScriptCode::parsed(const std::string& name) {
    const auto source = sources_.find(name);
    if (source == sources_.end()) {
        return nullptr;
    }
    if (!functions_.contains(name)) {
        functions_.emplace(name, parseFunction(source->second));
    }
    return &functions_.at(name);
}

const ScriptClass* ScriptCode::findClass(const std::string& name) {
    if (!classes_.contains(name)) {
        readFileOf(name);
    }
    const auto found = classes_.find(name);
    return found != classes_.end() ? &found->second : nullptr;
}

const ScriptFunction* ScriptCode::findFunction(const std::string& name) {
    readFileOf(name);
    return parsed(name);
}

const ScriptFunction* ScriptCode::findMethod(const std::string& className, const std::string& method) {
    return findClass(className) != nullptr ? parsed(className + '.' + method) : nullptr;
}

}  // namespace netloupe::pytorch
