<mime-type type="application/x-mindspore-lite">
  <comment>MindSpore Lite model</comment>
  <icon name="netloupe"/>
  <!-- Also troff, which stays the type of any such file that is text. -->
  <glob pattern="*.ms"/>
  <magic priority="80">
    <match type="string" offset="4" value="MSL2"/>
  </magic>
</mime-type>
