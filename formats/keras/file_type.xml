<mime-type type="application/x-keras">
  <comment>Keras model</comment>
  <icon name="netloupe"/>
  <glob pattern="*.keras"/>
  <glob pattern="*.weights.h5"/>
</mime-type>
