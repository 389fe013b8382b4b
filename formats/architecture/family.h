#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace netloupe::architecture {

/// What a model takes, and so which stacks of blocks it has.
enum class Form : std::uint8_t { Decoder, Encoder, Image, Translator, Speech };
/// Where a block has its norms, or that its attention and its MLP share one.
enum class BlockShape : std::uint8_t { NormFirst, NormLast, Parallel };
enum class Positions : std::uint8_t { Rotary, Learned, Relative };

struct Family {
    Form form = Form::Decoder;
    BlockShape block = BlockShape::NormFirst;
    bool hasRmsNorm = false;
    Positions positions = Positions::Rotary;
    std::string_view activation;
    bool hasInputsFirst = false;
    std::map<std::string_view, std::string_view> ownNames;

    bool hasTwoStacks() const { return form == Form::Translator || form == Form::Speech; }
};

/// From families.list.
std::optional<Family> familyNamed(std::string_view name);

/// From names.list; empty for a name that it lacks.
std::string_view slotNamed(const Family& family, const std::string& name, bool isInBlock, bool isInDecoder);

}  // namespace netloupe::architecture
