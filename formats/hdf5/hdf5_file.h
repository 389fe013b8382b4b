#pragma once

#include <map>

#include "core/model/attribute.h"
#include "core/model/progress.h"

namespace netloupe::hdf5 {

/// Paths have no slash at the start, and the root's is empty.
struct File {
    /// In the order of their paths. Their elements are read lazily, and by us.
    std::vector<Tensor> datasets;
    /// By the path of their group or dataset.
    std::map<std::string, Attributes> attributes;

    /// Null if there is none.
    const Tensor* dataset(const std::string& path) const;
    /// The one text or the several texts of an attribute; none if it is absent.
    std::vector<std::string> texts(const std::string& path, const std::string& name) const;
};

bool hasSignature(std::string_view head);
/// The library runs in another process, since it is not safe on a stranger's file. Throws Error or Cancelled.
File readFile(const ByteRange& bytes, const Progress& progress);

}  // namespace netloupe::hdf5
