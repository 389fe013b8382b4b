<mime-type type="application/x-darknet">
  <comment>Darknet model</comment>
  <icon name="netloupe"/>
  <glob pattern="*.weights"/>
</mime-type>
