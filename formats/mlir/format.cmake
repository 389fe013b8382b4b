netloupe_format(mlir
    NAME "MLIR"
    EXTENSIONS .mlir .mlirbc
    FILE_TYPE file_type.xml
    FIXTURES mlir
    USES formats/tensorflow formats/tflite)
