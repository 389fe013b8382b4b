netloupe_format(openvino
    NAME "OpenVINO"
    EXTENSIONS .xml
    FILE_TYPE file_type.xml
    FIXTURES openvino)
