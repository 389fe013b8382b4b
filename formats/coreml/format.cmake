netloupe_format(coreml
    NAME "Core ML"
    EXTENSIONS .mlmodel .mlpackage
    FILE_TYPE file_type.xml
    SCHEMAS coreml.proto
    FIXTURES coreml)
