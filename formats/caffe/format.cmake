netloupe_format(caffe
    NAME "Caffe"
    EXTENSIONS .prototxt .caffemodel .pbtxt .pt
    FILE_TYPE file_type.xml
    SCHEMAS caffe.proto
    FIXTURES caffe)
