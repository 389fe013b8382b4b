netloupe_format(mslite
    NAME "MindSpore Lite"
    EXTENSIONS .ms
    FILE_TYPE file_type.xml
    SCHEMAS mslite.fbs
    FIXTURES mslite)
