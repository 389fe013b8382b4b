#pragma once

#include "core/model/model.h"

namespace netloupe {

/// The file's name with another ending in place of its last.
std::string nameWithEnding(const ByteRange& file, std::string_view ending);

/// The file of weights that belongs beside a model. Nothing, after a warning, if it cannot be opened.
std::optional<ByteRange> weightsBeside(const ByteRange& file, const std::string& name, std::vector<Warning>& warnings);

/// Hands out a file in which weights follow one another without names or sizes, so that one mistake spoils all after
/// it.
class WeightStream {
public:
    explicit WeightStream(std::optional<ByteRange> file)
        : file_(std::move(file)), problem_(file_ ? "" : "the file of weights is missing") {}

    /// Nothing if they are not there, or an earlier part could not be told.
    std::optional<ByteRange> take(std::uint64_t count);
    /// Gives a tensor, whose dtype and shape are set, the next bytes.
    void fill(Tensor& tensor);
    void markUnread(Tensor& tensor) const { tensor.setProblem(DataState::Missing, problem_); }
    /// Where the next weights lie is not known.
    void giveUp(std::string why);
    /// Warns unless the weights were exactly the file.
    void finish(std::vector<Warning>& warnings) const;

private:
    std::optional<ByteRange> file_;
    std::string problem_;
    std::uint64_t needed_ = 0;
    bool hasGivenUp_ = false;
};

}  // namespace netloupe
