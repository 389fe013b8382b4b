# The icon, the version and the manifest, which every program gets.
enable_language(RC)
find_program(ICOTOOL icotool REQUIRED)
foreach(size 16 24 32 48 64 256)
    netloupe_draw(${PROJECT_SOURCE_DIR}/resources/icons/netloupe.svg ${size} icon-${size}.png)
    list(APPEND icon_sizes icon-${size}.png)
endforeach()
add_custom_command(OUTPUT netloupe.ico COMMAND ${ICOTOOL} --create --output netloupe.ico ${icon_sizes}
    DEPENDS ${icon_sizes} VERBATIM)

configure_file(${CMAKE_CURRENT_LIST_DIR}/netloupe.rc.in netloupe.rc @ONLY)
add_library(netloupe_resource_file OBJECT ${PROJECT_BINARY_DIR}/netloupe.rc)
set_source_files_properties(${PROJECT_BINARY_DIR}/netloupe.rc PROPERTIES
    OBJECT_DEPENDS "${PROJECT_BINARY_DIR}/netloupe.ico;${CMAKE_CURRENT_LIST_DIR}/netloupe.manifest")
add_library(netloupe_windows_resources INTERFACE)
target_link_libraries(netloupe_windows_resources INTERFACE $<TARGET_OBJECTS:netloupe_resource_file>)
add_dependencies(netloupe_windows_resources netloupe_resource_file)
