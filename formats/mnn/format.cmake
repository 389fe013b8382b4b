netloupe_format(mnn
    NAME "MNN"
    EXTENSIONS .mnn
    FILE_TYPE file_type.xml
    SCHEMAS mnn.fbs
    FIXTURES mnn)
