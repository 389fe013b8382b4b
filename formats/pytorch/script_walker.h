#pragma once

#include "core/model/progress.h"
#include "formats/pytorch/script_code.h"
#include "formats/pytorch/script_objects.h"

namespace netloupe::pytorch {

/// Goes through TorchScript code with symbols in place of data, and so draws its graph. Nothing is run. Methods and
/// functions are inlined, and a branch that the module's saved settings decide is left out. Its functions throw Error.
class ScriptWalker {
public:
    /// `steps` counts the work of all walkers of one file.
    ScriptWalker(ScriptCode& code, const SavedState& state, ScriptGraph& graph, std::uint64_t& steps,
                 const Progress& progress)
        : code_(code), state_(state), graph_(graph), objects_(state, graph), steps_(steps), progress_(progress) {}

    /// Of the outermost module. `examples` are the types of its first tensors, where those are known.
    void walkMethod(const ScriptFunction& method, std::span<const ValueType> examples);
    bool hasCalled(const ScriptFunction* function) const { return called_.contains(function); }

private:
    using Variables = std::map<std::string, Symbol>;

    /// Of one call of a function.
    struct Frame {
        Variables variables;
        Symbol result;
        /// Whether it is PyTorch's own, whose loops go over short lists of sizes.
        bool isLibrary = false;
    };

    /// Counts a step and a level of nesting, while it lives.
    class Step {
    public:
        explicit Step(ScriptWalker& walker);
        Step(const Step&) = delete;
        Step& operator=(const Step&) = delete;
        ~Step() { --depth_; }

    private:
        int& depth_;
    };

    void spend(std::uint64_t steps);
    void addOutputs(const Symbol& result);
    Symbol inlined(const ScriptFunction& function, const ScriptArguments& arguments, const std::string& owner);
    Symbol callMethod(ScriptObject& object, const std::string& name, ScriptArguments arguments);

    // script_statements.cpp
    void walk(const std::vector<Statement>& statements, Frame& frame);
    void walkAssignment(const Statement& statement, Frame& frame);
    void assign(const Expression& target, const Symbol& value, Frame& frame);
    std::vector<Symbol> unpack(const Symbol& value, std::size_t count);
    void walkBranch(const Statement& statement, Frame& frame);
    void walkLoop(const Statement& statement, Frame& frame);

    // script_expressions.cpp
    Symbol evaluate(const Expression& expression, Frame& frame);
    Symbol memberOf(const Symbol& owner, const std::string& name);
    Symbol memberOf(ScriptObject& object, const std::string& name);
    ScriptArguments argumentsOf(const Expression& call, Frame& frame);
    Symbol evaluateCall(const Expression& call, Frame& frame);
    std::optional<Symbol> evaluateBuiltin(const Expression& call, Frame& frame);
    Symbol callGlobal(const std::string& path, const ScriptArguments& arguments);
    Symbol callOperator(const std::string& space, const std::string& name, const ScriptArguments& arguments);

    ScriptCode& code_;
    const SavedState& state_;
    ScriptGraph& graph_;
    ScriptObjects objects_;
    std::uint64_t& steps_;
    const Progress& progress_;
    int depth_ = 0;
    std::set<const ScriptFunction*> called_;
};

/// The variable that the call changes in place, as "torch.append(items, x)" does; null if there is none.
const std::string* variableChangedBy(const Expression& call);

}  // namespace netloupe::pytorch
