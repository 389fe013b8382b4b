#pragma once

#include <gmock/gmock.h>

#include "core/diagram/scene.h"
#include "core/platform/installation.h"
#include "core/platform/path_text.h"
#include "core/platform/paths.h"
#include "core/platform/system.h"
#include "core/tensor/elements.h"
#include "formats/loader.h"

namespace netloupe::test {

inline const std::string samplePath = platform::sharedFilePath("sample.onnx");
inline const std::string programPath =
    platform::textOf(platform::programPath().replace_filename(platform::isWindows ? "netloupe.exe" : "netloupe"));
inline const std::string workerPath = platform::workerPath("netloupe-layout");

/// For a test of what Windows lacks, or that needs the tools of Unix.
#define SKIP_ON_WINDOWS(needed)                  \
    if (platform::isWindows) {                   \
        GTEST_SKIP() << "it needs " << (needed); \
    }

inline std::string fixturePath(const std::string& name) {
    return NETLOUPE_TESTS_FOLDER "/fixtures/" + name;
}

/// An ONNX file, given the fields of its graph and any others of the model in protobuf's text format.
std::string onnxBytes(const std::string& graph, const std::string& more = {});

/// Throws the message of a failed load, which fails the test.
ModelPtr loaded(const LoadResult& result);
LoadResult loadBytes(std::string bytes, const Format* format = nullptr);
ModelPtr onnxModel(const std::string& graph, const std::string& more = {});

const Value& valueNamed(const Graph& graph, std::string_view name);
const Node& nodeOfType(const Graph& graph, std::string_view type);
std::vector<std::string> namesOf(const Graph& graph, std::span<const ValueId> values);
std::vector<std::string> warningCodes(const Model& model);
std::string attributeOf(const Model& model, const Node& node, std::string_view name);

/// By the real worker.
std::vector<Placement> placeWithWorker(std::span<const Piece> pieces);
/// With text of a fixed pitch.
ScenePtr sceneOf(ModelPtr model, const ViewOptions& options = {}, GraphId graph = mainGraph);

ScenePtr sceneOf(const SceneRequest& request);

std::vector<std::string> boxTitles(const Scene& scene);

}  // namespace netloupe::test
