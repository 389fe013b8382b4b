netloupe_library(worker_pool SOURCES layout_worker/channel.cpp layout_worker/worker_pool.cpp USES netloupe_model)

# The build tree mirrors the installed one, so that the program finds its worker in the same way in both.
netloupe_program(netloupe-layout SOURCES layout_worker/worker_main.cpp USES netloupe_worker_pool netloupe_graphviz)
set_target_properties(netloupe-layout PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/netloupe)

file(GLOB hdf5_worker CONFIGURE_DEPENDS hdf5_worker/*.cpp)
netloupe_program(netloupe-hdf5 SOURCES ${hdf5_worker} USES netloupe_platform ${HDF5_LIBRARY} ZLIB::ZLIB
    nlohmann_json::nlohmann_json)
target_include_directories(netloupe-hdf5 SYSTEM PRIVATE ${HDF5_INCLUDE_DIR})
set_target_properties(netloupe-hdf5 PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/netloupe)

netloupe_library(files SOURCES files/*.cpp USES netloupe_formats netloupe_pages)
netloupe_library(reports SOURCES reports/*.cpp USES netloupe_pages USES_PRIVATELY nlohmann_json::nlohmann_json)
netloupe_library(render SOURCES render/*.cpp
    USES netloupe_pages Qt6::Gui USES_PRIVATELY netloupe_files netloupe_reports netloupe_worker_pool PNG::PNG)
netloupe_library(html SOURCES html/*.cpp
    USES netloupe_render USES_PRIVATELY netloupe_files netloupe_reports netloupe_resources nlohmann_json::nlohmann_json)

netloupe_library(window SOURCES window/*.cpp window/*/*.cpp
    USES netloupe_files netloupe_html netloupe_render netloupe_reports Qt6::Widgets
    USES_PRIVATELY netloupe_resources PNG::PNG Qt6::Network)
set_target_properties(netloupe_window PROPERTIES AUTOMOC ON)
target_compile_definitions(netloupe_window PUBLIC NETLOUPE_VERSION="${PROJECT_VERSION}")

netloupe_library(cli SOURCES cli/*.cpp USES netloupe_window USES_PRIVATELY CLI11::CLI11)

netloupe_program(netloupe SOURCES main.cpp USES netloupe_cli)
netloupe_use_allocator(netloupe)
add_dependencies(netloupe netloupe-layout netloupe-hdf5 sample_model)
if(WIN32)
    # A double-click then opens no console.
    set_target_properties(netloupe PROPERTIES WIN32_EXECUTABLE ON qt_no_entrypoint ON)
    # The workers lie in another folder than the DLLs.
    target_link_options(netloupe-layout PRIVATE -static)
    target_link_options(netloupe-hdf5 PRIVATE -static)
elseif(NETLOUPE_BUNDLE)
    set_target_properties(netloupe PROPERTIES INSTALL_RPATH $ORIGIN/../lib)
    set_target_properties(netloupe-layout netloupe-hdf5 PROPERTIES INSTALL_RPATH $ORIGIN/../../lib)
elseif(NOT APPLE)
    # CMake would pad their search paths with empty entries, which stand for the working directory.
    set_target_properties(netloupe-layout netloupe-hdf5 PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)
endif()

# Qt's headers take seconds to parse, so the window is two units, one for each of two cores, and not one for each folder.
file(GLOB window_views window/canvas/*.cpp window/panels/*.cpp window/tensors/*.cpp window/widgets/*.cpp)
get_target_property(window_sources netloupe_window SOURCES)
set_source_files_properties(${window_sources} PROPERTIES UNITY_GROUP window)
set_source_files_properties(${window_views} ${CMAKE_CURRENT_BINARY_DIR}/netloupe_window_autogen/mocs_compilation.cpp
    PROPERTIES UNITY_GROUP views)
if(NOT CMAKE_UNITY_BUILD)
    target_precompile_headers(netloupe_window PRIVATE
        <QAbstractScrollArea> <QApplication> <QLabel> <QMenu> <QMouseEvent> <QPainter> <QVBoxLayout> <fmt/format.h>)
endif()

# These two only connect the others, which do the slow work, and so are worth less of the compiler's time.
target_compile_options(netloupe_window PRIVATE $<$<CONFIG:Release>:-O1>)
target_compile_options(netloupe_cli PRIVATE $<$<CONFIG:Release>:-O1>)
