netloupe_format(tflite
    NAME "TensorFlow Lite"
    EXTENSIONS .tflite .lite
    FILE_TYPE file_type.xml
    SCHEMAS tflite.fbs
    FIXTURES tflite)
