netloupe_format(mnn-trt-plugin
    NAME "MNN TensorRT plugin"
    EXTENSIONS .cache .tempcache
    SCHEMAS mnn_trt_plugin.fbs
    USES formats/mnn)
