netloupe_format(ncnn
    NAME "ncnn"
    EXTENSIONS .param .bin
    FILE_TYPE file_type.xml
    FIXTURES ncnn
    USES formats/pytorch)
