<mime-type type="application/x-caffe">
  <comment>Caffe model</comment>
  <icon name="netloupe"/>
  <glob pattern="*.caffemodel"/>
  <glob pattern="*.prototxt"/>
</mime-type>
