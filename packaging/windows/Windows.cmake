# What lies beside the program on Windows, and the zip and the installer of it all.
netloupe_program(console_launcher SOURCES ${CMAKE_CURRENT_LIST_DIR}/console_launcher.cpp)
set_target_properties(console_launcher PROPERTIES OUTPUT_NAME netloupe SUFFIX .com)
add_dependencies(netloupe console_launcher)
install(TARGETS console_launcher RUNTIME DESTINATION .)

foreach(library libcsv libgcc_s_seh-1 libstdc++-6 libwinpthread-1 Qt6Core Qt6Gui Qt6Network Qt6Widgets)
    install(FILES ${NETLOUPE_WINDOWS_PREFIX}/bin/${library}.dll DESTINATION .)
endforeach()
install(FILES ${NETLOUPE_WINDOWS_PREFIX}/plugins/platforms/qwindows.dll DESTINATION plugins/platforms)
file(CONFIGURE OUTPUT qt.conf CONTENT "[Paths]\n")
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/qt.conf DESTINATION .)

foreach(style Regular Italic SemiBold Bold)
    file(COPY /usr/share/fonts/opentype/inter/Inter-${style}.otf DESTINATION ${PROJECT_BINARY_DIR}/share/netloupe/fonts)
endforeach()
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION share/netloupe/licences RENAME netloupe.txt)
install(DIRECTORY ${NETLOUPE_WINDOWS_PREFIX}/licences DESTINATION share/netloupe)

set(CPACK_GENERATOR ZIP NSIS)
set(CPACK_PACKAGE_FILE_NAME netloupe-${PROJECT_VERSION}-windows-x64)
set(CPACK_STRIP_FILES ON)
# CPack's own template asks for an administrator.
set(CPACK_MODULE_PATH ${CMAKE_CURRENT_LIST_DIR})
set(CPACK_NETLOUPE_ICON ${PROJECT_BINARY_DIR}/netloupe.ico)
list(TRANSFORM extensions REPLACE ".+" "  !insertmacro TypeAction .\\0" OUTPUT_VARIABLE extension_lines)
list(JOIN extension_lines "\n" CPACK_NETLOUPE_EXTENSIONS)
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
