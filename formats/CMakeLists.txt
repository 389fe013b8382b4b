netloupe_library(formats SOURCES *.cpp */*.cpp
    USES netloupe_analysis tl::expected
    USES_PRIVATELY netloupe_onnx_wire netloupe_resources nlohmann_json::nlohmann_json PkgConfig::Archive PkgConfig::Re2
        PkgConfig::XxHash ZLIB::ZLIB ${FLATBUFFERS_LIBRARY})
