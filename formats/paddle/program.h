#pragma once

#include <map>

#include "core/model/attribute.h"
#include "core/model/progress.h"

namespace netloupe::paddle {

// A program, in the same terms for its three forms.

struct Argument {
    /// Empty where they go by position.
    std::string port;
    std::string variable;
};

struct Operation {
    std::string type;
    std::vector<Argument> inputs;
    std::vector<Argument> outputs;
    Attributes attributes;
    /// The numbers of the blocks that it runs.
    std::vector<std::int64_t> blocks;
    std::string scope;
};

struct Block {
    std::vector<std::string> arguments;
    std::vector<Operation> operations;
};

struct Variable {
    /// Where that differs from what the program calls it.
    std::string name;
    ValueType type;
    bool isWeight = false;
};

struct Program {
    std::vector<Block> blocks;
    std::map<std::string, Variable> variables;
};

/// By name.
using Weights = std::map<std::string, Tensor>;

DataType dtypeNumbered(std::int64_t number);

/// These throw FormatError.
Program readProtobufProgram(const ByteRange& file, const Progress& progress);
Program readFlatProgram(const ByteRange& bytes);
Program readJsonProgram(const ByteRange& file);

}  // namespace netloupe::paddle
