netloupe_format(megengine
    NAME "MegEngine"
    EXTENSIONS .mge .mdl .lite .tm .pkl
    FILE_TYPE file_type.xml
    SCHEMAS megengine_v1.fbs megengine_v2.fbs megengine_pack.fbs
    FIXTURES megengine megengine_layers)
