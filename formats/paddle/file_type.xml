<mime-type type="application/x-paddle">
  <comment>PaddlePaddle model</comment>
  <icon name="netloupe"/>
  <glob pattern="*.pdmodel"/>
  <glob pattern="*.pdiparams"/>
  <glob pattern="*.pdparams"/>
</mime-type>
