#include "formats/pytorch/records.h"

namespace netloupe::pytorch {

RecordNames recordNamesIn(const Probe& probe) {
    RecordNames names;
    for (const std::string& name : probe.entries().names()) {
        names.emplace(probe.isFolder() ? name : name.substr(name.find('/') + 1), name);
    }
    return names;
}

Records recordsIn(const Probe& probe) {
    Records records;
    for (const auto& [record, name] : recordNamesIn(probe)) {
        records.emplace(record, probe.entries().open(name));
    }
    return records;
}

bool isBigEndian(const Records& records) {
    return records.contains("byteorder") && records.at("byteorder").head(3) == "big";
}

}  // namespace netloupe::pytorch
