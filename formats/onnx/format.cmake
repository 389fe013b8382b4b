netloupe_format(onnx
    NAME "ONNX"
    EXTENSIONS .onnx .pb .textproto .txtpb .prototxt .pbtxt .onnxjson .onnxtxt .onnxtext .json
    FILE_TYPE file_type.xml
    COMPILED_SCHEMAS onnx_wire.proto
    FIXTURES onnx_text
    USES core/analysis)
