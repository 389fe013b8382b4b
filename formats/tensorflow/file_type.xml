<mime-type type="application/x-tensorflow">
  <comment>TensorFlow model</comment>
  <icon name="netloupe"/>
  <glob pattern="saved_model.pb"/>
  <glob pattern="saved_model.pbtxt"/>
  <glob pattern="frozen*.pb"/>
  <glob pattern="*.ckpt.meta"/>
  <glob pattern="*.ckpt.index"/>
</mime-type>
