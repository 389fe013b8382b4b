netloupe_format(numpy
    NAME "NumPy"
    EXTENSIONS .npy .npz
    FILE_TYPE file_type.xml
    FIXTURES numpy numpy_objects
    USES core/analysis)
