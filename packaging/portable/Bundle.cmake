# Installs, beside the program, all that it needs apart from glibc.
get_target_property(platform_plugin Qt6::QXcbIntegrationPlugin LOCATION)
cmake_path(SET plugin_folder NORMALIZE ${platform_plugin}/../..)
set(plugins
    platforminputcontexts/libcomposeplatforminputcontextplugin.so
    platforminputcontexts/libibusplatforminputcontextplugin.so
    platforms/libqoffscreen.so
    platforms/libqwayland.so
    platforms/libqxcb.so
    platformthemes/libqxdgdesktopportal.so
    wayland-decoration-client/libbradient.so
    wayland-shell-integration/libxdg-shell.so)
foreach(plugin IN LISTS plugins)
    cmake_path(GET plugin PARENT_PATH kind)
    # Their search paths lead three folders up.
    install(FILES ${plugin_folder}/${plugin} DESTINATION lib/qt6/plugins/${kind})
endforeach()
list(TRANSFORM plugins PREPEND ${plugin_folder}/)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/qt.conf DESTINATION bin)

foreach(style Regular Italic SemiBold Bold)
    install(FILES /usr/share/fonts/opentype/inter/Inter-${style}.otf DESTINATION share/netloupe/fonts)
endforeach()
install(FILES ${CMAKE_CURRENT_LIST_DIR}/fonts.conf DESTINATION share/netloupe)

find_package(Python3 REQUIRED COMPONENTS Interpreter)
install(CODE "
    set(programs \"$<TARGET_FILE:netloupe>\" \"$<TARGET_FILE:netloupe-layout>\" \"$<TARGET_FILE:netloupe-hdf5>\")
    set(plugins \"${plugins}\")
    set(python \"${Python3_EXECUTABLE}\")
    set(strip \"${CMAKE_STRIP}\")
    set(environment \"$ENV{CONDA_PREFIX}\")")
install(SCRIPT ${CMAKE_CURRENT_LIST_DIR}/InstallLibraries.cmake)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION share/netloupe/licences RENAME netloupe.txt)

# scikit-build-core sets this, for a wheel.
if(NOT SKBUILD)
    set(CPACK_GENERATOR TGZ)
    set(CPACK_PACKAGE_FILE_NAME netloupe-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
    set(CPACK_STRIP_FILES ON)
    include(CPack)
endif()
