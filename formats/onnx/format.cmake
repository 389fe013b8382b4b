netloupe_format(onnx
    NAME "ONNX"
    EXTENSIONS .onnx .pb .textproto .txtpb .prototxt .pbtxt .onnxjson .json
    FILE_TYPE file_type.xml
    SCHEMAS onnx_wire.proto
    USES core/analysis)
