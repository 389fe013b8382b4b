<mime-type type="application/x-mlir">
  <comment>MLIR text</comment>
  <icon name="netloupe"/>
  <glob pattern="*.mlir"/>
</mime-type>
