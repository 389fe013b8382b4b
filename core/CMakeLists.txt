if(WIN32)
    set(system windows)
else()
    set(system posix)
endif()
netloupe_library(platform SOURCES platform/*.cpp platform/${system}/*.cpp USES Threads::Threads)
netloupe_library(text SOURCES text/*.cpp USES fmt::fmt)
netloupe_library(model SOURCES model/*.cpp USES netloupe_platform netloupe_text Threads::Threads tsl::robin_map)
netloupe_library(vectors SOURCES vectors/*.cpp USES netloupe_model PkgConfig::Highway)
# Highway includes each file several times. Its scalar code is kept too, for the tests to compare with.
set_target_properties(netloupe_vectors PROPERTIES UNITY_BUILD OFF)
target_compile_definitions(netloupe_vectors PUBLIC HWY_COMPILE_ALL_ATTAINABLE)
netloupe_library(tensor SOURCES tensor/*.cpp USES netloupe_vectors)
netloupe_library(analysis SOURCES analysis/*.cpp analysis/*/*.cpp
    USES netloupe_tensor USES_PRIVATELY PkgConfig::Re2)
netloupe_library(layers SOURCES layers/*.cpp USES netloupe_analysis)
netloupe_library(pairing SOURCES pairing/*.cpp USES netloupe_layers)
netloupe_library(deployment SOURCES deployment/*.cpp USES netloupe_layers)
netloupe_library(groups SOURCES groups/*.cpp USES netloupe_layers)
netloupe_library(layout SOURCES layout/*.cpp)
netloupe_library(diagram SOURCES diagram/*.cpp USES netloupe_groups netloupe_layout)
netloupe_library(pages SOURCES pages/*.cpp USES netloupe_deployment netloupe_diagram netloupe_pairing)

# Only the layout worker links this.
netloupe_library(graphviz SOURCES graphviz/*.cpp
    USES_PRIVATELY $<IF:$<BOOL:${WIN32}>,fmt::fmt,fmt::fmt-header-only> ${GRAPHVIZ_DOT_PLUGIN} PkgConfig::Graphviz)
