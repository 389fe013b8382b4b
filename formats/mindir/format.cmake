netloupe_format(mindir
    NAME "MindIR"
    EXTENSIONS .mindir .ckpt
    FILE_TYPE file_type.xml
    SCHEMAS mindir.proto
    FIXTURES mindir)
