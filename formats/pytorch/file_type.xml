<mime-type type="application/x-pytorch">
  <comment>PyTorch model</comment>
  <icon name="netloupe"/>
  <!-- .pt, .pth, .ckpt and .bin also mean other things, so those show by the first name in the zip. -->
  <glob pattern="*.pt2"/>
  <magic priority="80">
    <match type="string" offset="0" value="PK\003\004">
      <match type="string" offset="31:160" value="/data.pkl"/>
      <match type="string" offset="31:160" value="/data/0FB"/>
    </match>
    <match type="string" offset="0" value="\200\002\212\012\154\374\234\106\371\040\152\250\120\031"/>
  </magic>
</mime-type>
