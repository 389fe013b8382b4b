#pragma once

#include <QString>
#include <optional>
#include <string>

#include "core/diagram/scene.h"

namespace netloupe {

class EarlyReading;
struct Format;

/// Which file to open, and how to show it at first.
struct OpenRequest {
    QString path;
    /// Null to detect it.
    const Format* format = nullptr;
    /// Names or @INDEX, as on the command line.
    std::optional<std::string> graph;
    std::optional<std::string> node;
    Grouping grouping;
    InputSizes sizes;
    /// A runtime's trace, or empty.
    QString profile;
    Detail detail = Detail::Auto;
    /// The user's own files about the model; each may be empty.
    QString recording;
    QString nodeData;
    QString supported;
    /// May be null. The document that is made for the request takes it over.
    std::shared_ptr<EarlyReading> earlyReading;
};

}  // namespace netloupe
