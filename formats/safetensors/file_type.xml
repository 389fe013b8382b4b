<mime-type type="application/x-safetensors">
  <comment>safetensors weights</comment>
  <icon name="netloupe"/>
  <glob pattern="*.safetensors"/>
</mime-type>
