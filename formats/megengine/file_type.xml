<mime-type type="application/x-megengine">
  <comment>MegEngine model</comment>
  <icon name="netloupe"/>
  <glob pattern="*.mge"/>
  <magic priority="80">
    <match type="string" offset="0" value="MGBS\0\0\0\0"/>
    <match type="string" offset="0" value="MGBC\0\0\0\0"/>
    <match type="string" offset="8" value="mgv2"/>
    <match type="string" offset="8" value="mge2"/>
    <match type="string" offset="0" value="mgbtest0"/>
    <match type="string" offset="0" value="packed_model"/>
    <match type="byte" offset="0" value="0x80">
      <match type="string" offset="3:16" value="megengine.traced_module"/>
    </match>
  </magic>
</mime-type>
