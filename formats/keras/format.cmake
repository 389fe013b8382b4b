netloupe_format(keras
    NAME "Keras"
    EXTENSIONS .keras .h5 .hdf5 .hd5 .json
    FILE_TYPE file_type.xml
    FIXTURES keras)
