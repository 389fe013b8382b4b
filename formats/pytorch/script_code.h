#pragma once

#include <map>

#include "formats/pytorch/records.h"
#include "formats/pytorch/script_syntax.h"

namespace netloupe::pytorch {

struct ScriptClass {
    /// In the order of the file.
    std::vector<std::string> methods;
    std::map<std::string, Expression> constants;
    /// Of a named tuple; otherwise empty.
    std::vector<std::string> fields;
};

/// The classes and functions of an archive, by their full names. Each file is read, and each function parsed, when it
/// is first needed. The lookups give null for what is not there, and throw Error for what cannot be read.
class ScriptCode {
public:
    explicit ScriptCode(const Records& records) : records_(records) {}

    const ScriptClass* findClass(const std::string& name);
    const ScriptFunction* findFunction(const std::string& name);
    const ScriptFunction* findMethod(const std::string& className, const std::string& method);

private:
    void readFileOf(const std::string& name);
    void addClass(const std::string& name, std::span<const ScriptLine> block);
    const ScriptFunction* parsed(const std::string& name);

    const Records& records_;
    std::uint64_t bytesRead_ = 0;
    std::map<std::string, std::vector<ScriptLine>> files_;
    std::map<std::string, ScriptClass> classes_;
    std::map<std::string, std::span<const ScriptLine>> sources_;
    std::map<std::string, ScriptFunction> functions_;
};

}  // namespace netloupe::pytorch
