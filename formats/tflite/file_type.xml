<mime-type type="application/x-tflite">
  <comment>TensorFlow Lite model</comment>
  <icon name="netloupe"/>
  <glob pattern="*.tflite"/>
  <magic priority="80">
    <match type="string" offset="4" value="TFL3"/>
  </magic>
</mime-type>
