netloupe_format(paddle
    NAME "PaddlePaddle"
    EXTENSIONS .pdmodel .json .nb .pdparams .pdiparams
    FILE_TYPE file_type.xml
    SCHEMAS paddle.proto paddle_lite.fbs
    FIXTURES paddle)
