netloupe_format(safetensors
    NAME "safetensors"
    EXTENSIONS .safetensors .json
    FILE_TYPE file_type.xml
    FIXTURES safetensors)
