#pragma once

#include <memory>

#include "core/model/graph.h"

namespace netloupe {

/// Makes equal operators, scopes and types one record, unless thousands of others lie between them, which is most of
/// what keeps a large graph small.
class RecordPool {
public:
    RecordPool();
    ~RecordPool();

    void share(Shared<Operator>& op);
    void share(Shared<std::string>& scope);
    void share(Shared<ValueType>& type);
    /// These make no new record where the one before was the same.
    Shared<std::string> sharedScope(std::string scope);
    Shared<ValueType> sharedType(ValueType type);

private:
    struct Sets;

    std::unique_ptr<Sets> sets_;
};

}  // namespace netloupe
