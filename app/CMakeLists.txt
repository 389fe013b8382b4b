netloupe_library(worker_pool SOURCES layout_worker/channel.cpp layout_worker/worker_pool.cpp USES Threads::Threads)

# The build tree mirrors the installed one, so that the program finds its worker in the same way in both.
netloupe_program(netloupe-layout SOURCES layout_worker/worker_main.cpp USES netloupe_worker_pool netloupe_graphviz)
set_target_properties(netloupe-layout PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/netloupe)

netloupe_library(app
    SOURCES
        canvas/canvas.cpp canvas/pan_zoom_area.cpp canvas/viewport.cpp
        cli/command_line.cpp cli/export_command.cpp cli/formats_command.cpp cli/info_command.cpp cli/model_json.cpp
        cli/qt_application.cpp cli/shared_options.cpp cli/window_command.cpp
        export/atomic_file.cpp export/export.cpp export/geometry_writer.cpp export/json_text.cpp export/png_writer.cpp
        export/svg_writer.cpp
        paint/fonts.cpp paint/painter_surface.cpp paint/scene_maker.cpp paint/scene_painter.cpp paint/theme.cpp
        panels/details_panel.cpp panels/graph_page.cpp panels/node_page.cpp panels/page.cpp panels/page_parts.cpp
        panels/value_page.cpp
        widgets/icons.cpp widgets/job.cpp widgets/look.cpp
        window/main_window.cpp window/model_view.cpp window/notice_page.cpp window/welcome_page.cpp
    USES netloupe_diagram netloupe_formats netloupe_worker_pool nlohmann_json::nlohmann_json Qt6::Widgets
    USES_PRIVATELY netloupe_resources Qt6::Svg PNG::PNG)
set_target_properties(netloupe_app PROPERTIES AUTOMOC ON)
target_compile_definitions(netloupe_app PUBLIC NETLOUPE_VERSION="${PROJECT_VERSION}")
target_precompile_headers(netloupe_app PRIVATE
    <QAbstractScrollArea> <QApplication> <QCommandLineParser> <QLabel> <QMenu> <QMouseEvent> <QPainter> <QVBoxLayout>
    <fmt/format.h> <stop_token>)
add_dependencies(netloupe_app netloupe-layout sample_model)

netloupe_program(netloupe SOURCES main.cpp USES netloupe_app)
