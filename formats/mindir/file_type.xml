<mime-type type="application/x-mindir">
  <comment>MindSpore model</comment>
  <icon name="netloupe"/>
  <glob pattern="*.mindir"/>
</mime-type>
