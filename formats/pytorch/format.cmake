netloupe_format(pytorch
    NAME "PyTorch"
    EXTENSIONS .pt .pth .pt2 .ptl .ckpt .package .bin .json
    FILE_TYPE file_type.xml
    FIXTURES pytorch pytorch_exported pytorch_saved pytorch_script)
