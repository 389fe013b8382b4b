<mime-type type="application/x-executorch">
  <comment>ExecuTorch program</comment>
  <icon name="netloupe"/>
  <glob pattern="*.pte"/>
  <glob pattern="*.ptd"/>
</mime-type>
