set(generated ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated}/schemas)

set(onnx_wire ${generated}/schemas/onnx_wire.pb.cc ${generated}/schemas/onnx_wire.pb.h)
add_custom_command(OUTPUT ${onnx_wire}
    COMMAND protobuf::protoc --cpp_out=${generated} --proto_path=${PROJECT_SOURCE_DIR} schemas/onnx_wire.proto
    DEPENDS onnx_wire.proto WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} VERBATIM)
add_custom_target(onnx_wire_sources DEPENDS ${onnx_wire})
add_dependencies(generated_sources onnx_wire_sources)

add_library(netloupe_onnx_wire STATIC ${onnx_wire})
add_dependencies(netloupe_onnx_wire onnx_wire_sources)
target_include_directories(netloupe_onnx_wire SYSTEM PUBLIC ${generated})
target_link_libraries(netloupe_onnx_wire PUBLIC protobuf::libprotobuf)
