#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/model/progress.h"
#include "core/model/source.h"

namespace netloupe {

/// The files of a folder or an archive. A name is a relative path with slashes.
class Container {
public:
    virtual ~Container() = default;

    /// Throws Error if there are too many.
    virtual std::vector<std::string> names() const = 0;
    virtual bool contains(const std::string& name) const = 0;
    /// Reads none of the content. Throws Error if the file is absent or cannot be read.
    virtual ByteRange open(const std::string& name) const = 0;
};

using ContainerPtr = std::shared_ptr<const Container>;

}  // namespace netloupe
