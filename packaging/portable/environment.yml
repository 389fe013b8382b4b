# The compiler and libraries of the builds that run on any Linux with glibc 2.28.
channels:
  - conda-forge
dependencies:
  - gxx_linux-64 =14
  - sysroot_linux-64 =2.28
  - pkg-config
  - qt6-main =6.10
  - libgl-devel
  - graphviz =12
  - hdf5 =1.14=nompi*
  - libarchive =*=lgpl*
  # Later versions of these two bring some ninety libraries of Abseil, which slow the start.
  - libprotobuf =3.21
  - re2 =2023.03.02
  - cli11
  - cpp-expected
  - flatbuffers
  - fmt
  - jemalloc
  - libhwy
  - libpng
  - nlohmann_json
  - pugixml
  - snappy
  - tsl_robin_map
  - xxhash
  - zlib
