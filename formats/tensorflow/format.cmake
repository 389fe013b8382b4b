netloupe_format(tensorflow
    NAME "TensorFlow"
    EXTENSIONS .pb .pbtxt .meta .index .ckpt .json
    FILE_TYPE file_type.xml
    SCHEMAS tensorflow.proto
    FIXTURES tensorflow)
