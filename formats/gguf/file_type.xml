<mime-type type="application/x-gguf">
  <comment>GGUF weights</comment>
  <icon name="netloupe"/>
  <glob pattern="*.gguf"/>
  <magic priority="80">
    <match type="string" offset="0" value="GGUF"/>
  </magic>
</mime-type>
