<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.netloupe.Netloupe</id>
  <name>Netloupe</name>
  <summary>View neural-network models</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Netloupe shows the graph, properties and weights of ONNX, MNN, MegEngine, MindSpore Lite, TensorFlow Lite, ORT
      and PyTorch models and of safetensors, GGUF and NumPy files, and exports
      pictures of them. It works offline, and groups large models into repeated blocks.
    </p>
  </description>
  <launchable type="desktop-id">org.netloupe.Netloupe.desktop</launchable>
  <provides>
    <binary>netloupe</binary>
    <mediatype>application/x-onnx</mediatype>
    <mediatype>application/x-mnn</mediatype>
    <mediatype>application/x-megengine</mediatype>
    <mediatype>application/x-mindspore-lite</mediatype>
    <mediatype>application/x-tflite</mediatype>
    <mediatype>application/x-ort</mediatype>
    <mediatype>application/x-safetensors</mediatype>
    <mediatype>application/x-gguf</mediatype>
    <mediatype>application/x-numpy</mediatype>
    <mediatype>application/x-pytorch</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
