#pragma once

#include <map>
#include <string>

#include "formats/containers/container.h"

namespace netloupe {

/// What an archive holds, by normal paths from its top.
struct ArchiveMembers {
    std::map<std::string, ByteRange> files;
    /// What each link leads to. It is only ever looked up here, and so cannot lead out of the archive.
    std::map<std::string, std::string> links;
};

/// Each file finds its side files among the others. One that a link leads to is listed under the link's name alone.
ContainerPtr containerOf(ArchiveMembers members);

}  // namespace netloupe
