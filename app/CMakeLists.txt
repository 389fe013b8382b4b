netloupe_library(worker_pool SOURCES layout_worker/channel.cpp layout_worker/worker_pool.cpp
    USES netloupe_platform Threads::Threads)

# The build tree mirrors the installed one, so that the program finds its worker in the same way in both.
netloupe_program(netloupe-layout SOURCES layout_worker/worker_main.cpp USES netloupe_worker_pool netloupe_graphviz)
set_target_properties(netloupe-layout PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/netloupe
    INSTALL_RPATH_USE_LINK_PATH ON)

netloupe_library(files SOURCES files/*.cpp USES netloupe_formats)
netloupe_library(reports SOURCES reports/*.cpp USES netloupe_pages USES_PRIVATELY nlohmann_json::nlohmann_json)

netloupe_library(render SOURCES render/*.cpp
    USES netloupe_diagram Qt6::Gui USES_PRIVATELY netloupe_files netloupe_reports netloupe_worker_pool PNG::PNG)

netloupe_library(app
    SOURCES canvas/*.cpp cli/*.cpp compare/*.cpp costs/*.cpp panels/*.cpp tensors/*.cpp widgets/*.cpp window/*.cpp
    USES netloupe_files netloupe_render netloupe_reports Qt6::Widgets
    USES_PRIVATELY netloupe_resources CLI11::CLI11 Qt6::Svg Qt6::Network)
set_target_properties(netloupe_app PROPERTIES AUTOMOC ON)
target_compile_definitions(netloupe_app PUBLIC NETLOUPE_VERSION="${PROJECT_VERSION}")
target_precompile_headers(netloupe_app PRIVATE
    <QAbstractScrollArea> <QApplication>  <QLabel> <QMenu> <QMouseEvent> <QPainter> <QVBoxLayout>
    <fmt/format.h> <stop_token>)
add_dependencies(netloupe_app netloupe-layout sample_model)

netloupe_program(netloupe SOURCES main.cpp USES netloupe_app)
