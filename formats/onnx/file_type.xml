<mime-type type="application/x-onnx">
  <comment>ONNX model</comment>
  <icon name="netloupe"/>
  <glob pattern="*.onnx"/>
  <glob pattern="*.onnxtxt"/>
  <!-- ONNX has no signature. Under another name, such as .pb, it shows by an IR version and a known exporter. -->
  <magic priority="50">
    <match type="big32" offset="0" value="0x08001200" mask="0xffe0ff00">
      <match type="string" offset="4" value="pytorch"/>
      <match type="string" offset="4:12" value="onnx"/>
      <match type="string" offset="4" value="Netloupe"/>
    </match>
  </magic>
</mime-type>
