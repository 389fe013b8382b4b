netloupe_format(darknet
    NAME "Darknet"
    EXTENSIONS .cfg
    FILE_TYPE file_type.xml
    FIXTURES darknet)
