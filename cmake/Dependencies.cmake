find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)
find_package(tl-expected REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
find_package(Protobuf REQUIRED)
find_package(Qt6 6.2 REQUIRED COMPONENTS Widgets Svg)

pkg_check_modules(Graphviz REQUIRED IMPORTED_TARGET libgvc libcgraph)
# The dot engine is linked directly: loading it as a plugin would also load Pango and scan every font.
find_library(GRAPHVIZ_DOT_PLUGIN gvplugin_dot_layout HINTS ${Graphviz_libgvc_LIBDIR} PATH_SUFFIXES graphviz REQUIRED)
