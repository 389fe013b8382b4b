#pragma once

#include <map>
#include <string>
#include <vector>

#include "formats/containers/probe.h"

namespace netloupe::pytorch {

/// The files of a zip archive, or of the folder that unzipping it leaves. Their names lack the one folder that PyTorch
/// puts them in. Each is opened only when it is asked for, since a folder can also hold files of the user's.
class Records {
public:
    /// The probe must outlive it.
    explicit Records(const Probe& probe);

    bool contains(const std::string& name) const { return storedNames_.contains(name); }
    /// Only for one that it contains.
    ByteRange open(const std::string& name) const { return files_.open(storedNames_.at(name)); }
    std::vector<std::string> namesStartingWith(std::string_view prefix) const;

    bool isBigEndian() const { return contains("byteorder") && open("byteorder").head(3) == "big"; }

private:
    const Container& files_;
    std::map<std::string, std::string> storedNames_;
};

}  // namespace netloupe::pytorch
