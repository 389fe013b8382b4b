<mime-type type="application/x-coreml">
  <comment>Core ML model</comment>
  <icon name="netloupe"/>
  <glob pattern="*.mlmodel"/>
</mime-type>
