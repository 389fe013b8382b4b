<mime-type type="application/x-ncnn">
  <comment>ncnn model</comment>
  <icon name="netloupe"/>
  <glob pattern="*.param"/>
  <glob pattern="*.param.bin"/>
</mime-type>
