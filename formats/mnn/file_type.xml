<mime-type type="application/x-mnn">
  <comment>MNN model</comment>
  <icon name="netloupe"/>
  <glob pattern="*.mnn"/>
</mime-type>
