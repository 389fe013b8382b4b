netloupe_format(executorch
    NAME "ExecuTorch"
    EXTENSIONS .pte .ptd
    FILE_TYPE file_type.xml
    SCHEMAS executorch.fbs xnnpack.fbs
    FIXTURES executorch
    USES formats/pytorch)
