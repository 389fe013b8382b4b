<mime-type type="application/x-openvino">
  <comment>OpenVINO model</comment>
  <icon name="netloupe"/>
  <sub-class-of type="application/xml"/>
  <root-XML namespaceURI="" localName="net"/>
  <magic priority="60">
    <match type="string" offset="0:64" value="&lt;net name="/>
  </magic>
</mime-type>
