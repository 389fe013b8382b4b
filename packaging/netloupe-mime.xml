<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-onnx">
    <comment>ONNX model</comment>
    <icon name="netloupe"/>
    <glob pattern="*.onnx"/>
    <!-- ONNX has no signature. Under another name, such as .pb, it shows by an IR version and a known exporter. -->
    <magic priority="50">
      <match type="big32" offset="0" value="0x08001200" mask="0xffe0ff00">
        <match type="string" offset="4" value="pytorch"/>
        <match type="string" offset="4:12" value="onnx"/>
        <match type="string" offset="4" value="Netloupe"/>
      </match>
    </magic>
  </mime-type>
  <mime-type type="application/x-mnn">
    <comment>MNN model</comment>
    <icon name="netloupe"/>
    <glob pattern="*.mnn"/>
  </mime-type>
  <mime-type type="application/x-megengine">
    <comment>MegEngine model</comment>
    <icon name="netloupe"/>
    <glob pattern="*.mge"/>
    <magic priority="80">
      <match type="string" offset="0" value="MGBS\0\0\0\0"/>
      <match type="string" offset="0" value="MGBC\0\0\0\0"/>
      <match type="string" offset="8" value="mgv2"/>
      <match type="string" offset="8" value="mge2"/>
      <match type="string" offset="0" value="mgbtest0"/>
      <match type="string" offset="0" value="packed_model"/>
      <match type="byte" offset="0" value="0x80">
        <match type="string" offset="3:16" value="megengine.traced_module"/>
      </match>
    </magic>
  </mime-type>
  <mime-type type="application/x-mindspore-lite">
    <comment>MindSpore Lite model</comment>
    <icon name="netloupe"/>
    <!-- Also troff, which stays the type of any such file that is text. -->
    <glob pattern="*.ms"/>
    <magic priority="80">
      <match type="string" offset="4" value="MSL2"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-tflite">
    <comment>TensorFlow Lite model</comment>
    <icon name="netloupe"/>
    <glob pattern="*.tflite"/>
    <magic priority="80">
      <match type="string" offset="4" value="TFL3"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-ort">
    <comment>ONNX Runtime model</comment>
    <icon name="netloupe"/>
    <glob pattern="*.ort"/>
    <magic priority="80">
      <match type="string" offset="4" value="ORTM"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-safetensors">
    <comment>safetensors weights</comment>
    <icon name="netloupe"/>
    <glob pattern="*.safetensors"/>
  </mime-type>
  <mime-type type="application/x-gguf">
    <comment>GGUF weights</comment>
    <icon name="netloupe"/>
    <glob pattern="*.gguf"/>
    <magic priority="80">
      <match type="string" offset="0" value="GGUF"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-numpy">
    <comment>NumPy arrays</comment>
    <icon name="netloupe"/>
    <glob pattern="*.npy"/>
    <glob pattern="*.npz"/>
    <magic priority="80">
      <match type="string" offset="0" value="\223NUMPY"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-pytorch">
    <comment>PyTorch model</comment>
    <icon name="netloupe"/>
    <!-- .pt, .pth, .ckpt and .bin also mean other things, so those show by the first name in the zip. -->
    <glob pattern="*.pt2"/>
    <magic priority="80">
      <match type="string" offset="0" value="PK\003\004">
        <match type="string" offset="31:160" value="/data.pkl"/>
        <match type="string" offset="31:160" value="/data/0FB"/>
      </match>
      <match type="string" offset="0" value="\200\002\212\012\154\374\234\106\371\040\152\250\120\031"/>
    </magic>
  </mime-type>
</mime-info>
