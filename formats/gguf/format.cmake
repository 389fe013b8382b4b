netloupe_format(gguf
    NAME "GGUF"
    EXTENSIONS .gguf
    FILE_TYPE file_type.xml
    FIXTURES gguf)
