#pragma once

#include "formats/containers/probe.h"

namespace netloupe {

/// The files that a model names, from the folder of its main file, whether that file or a folder above it was opened.
class ModelFolder {
public:
    explicit ModelFolder(const ByteRange& mainFile) : source_(mainFile.source()) {}
    /// `prefix` is empty, or leads from the container to that folder and ends in a slash. The container must outlive
    /// it.
    ModelFolder(const Container& container, std::string prefix) : container_(&container), prefix_(std::move(prefix)) {}

    /// Throws Error if it is absent, or outside the folder.
    ByteRange open(const std::string& name) const;

private:
    SourcePtr source_;
    const Container* container_ = nullptr;
    std::string prefix_;
};

}  // namespace netloupe
