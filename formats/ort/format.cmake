netloupe_format(ort
    NAME "ORT"
    EXTENSIONS .ort
    FILE_TYPE file_type.xml
    SCHEMAS ort.fbs
    FIXTURES ort
    USES formats/onnx)
