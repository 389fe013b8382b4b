<mime-type type="application/x-ort">
  <comment>ONNX Runtime model</comment>
  <icon name="netloupe"/>
  <glob pattern="*.ort"/>
  <magic priority="80">
    <match type="string" offset="4" value="ORTM"/>
  </magic>
</mime-type>
