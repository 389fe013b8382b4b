netloupe_library(formats SOURCES *.cpp */*.cpp
    USES netloupe_model tl::expected
    USES_PRIVATELY netloupe_tensor netloupe_onnx_wire netloupe_resources nlohmann_json::nlohmann_json PkgConfig::XxHash)
