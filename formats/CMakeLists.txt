# The order is the one in which formats are listed, and in which equally sure claims to a file are settled.
foreach(folder onnx mnn mnn_trt_plugin megengine mslite tflite ort safetensors gguf numpy pytorch plain_pickle
        executorch tensorflow keras coreml mlir openvino ncnn paddle caffe darknet mindir)
    include(${folder}/format.cmake)
endforeach()

netloupe_formats_list(folders FOLDERS)
foreach(folder IN LISTS folders)
    string(APPEND declarations "namespace ${folder} { FormatReader reader(); }\n")
endforeach()
netloupe_formats_list(entries ENTRIES)
list(JOIN entries "\n        " entries)
configure_file(all_formats.cpp.in all_formats.cpp @ONLY)

netloupe_formats_list(schema_libraries LIBRARIES)
netloupe_library(formats SOURCES *.cpp */*.cpp ${CMAKE_CURRENT_BINARY_DIR}/all_formats.cpp
    USES netloupe_analysis tl::expected
    USES_PRIVATELY ${schema_libraries} nlohmann_json::nlohmann_json PkgConfig::Archive PkgConfig::Re2
        PkgConfig::PugiXml PkgConfig::XxHash ZLIB::ZLIB ${CSV_LIBRARY} ${SNAPPY_LIBRARY} ${FLATBUFFERS_LIBRARY})

netloupe_formats_list(embedded EMBEDDED)
file(GLOB shared_tables CONFIGURE_DEPENDS architecture/*.tsv architecture/*.rules architecture/*.list)
list(APPEND embedded ${shared_tables})
netloupe_embed(netloupe_formats formatFiles ${embedded})
