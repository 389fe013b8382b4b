<mime-type type="application/x-numpy">
  <comment>NumPy arrays</comment>
  <icon name="netloupe"/>
  <glob pattern="*.npy"/>
  <glob pattern="*.npz"/>
  <magic priority="80">
    <match type="string" offset="0" value="\223NUMPY"/>
  </magic>
</mime-type>
