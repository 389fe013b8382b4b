netloupe_library(formats
    SOURCES
        loader.cpp registry.cpp unrecognised.cpp
        common/data_problems.cpp common/lazy_protobuf.cpp common/operator_table.cpp common/paged_bytes.cpp
        common/protobuf_text.cpp common/protobuf_wire.cpp common/scope_path.cpp
        onnx/attributes.cpp onnx/encoding.cpp onnx/graph_reader.cpp onnx/model_reader.cpp onnx/onnx_format.cpp
        onnx/scopes.cpp onnx/tensors.cpp onnx/types.cpp onnx/varint_data.cpp
    USES netloupe_model tl::expected
    USES_PRIVATELY netloupe_tensor netloupe_onnx_wire netloupe_resources nlohmann_json::nlohmann_json)
