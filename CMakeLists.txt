cmake_minimum_required(VERSION 3.22)
project(Netloupe VERSION 0.2.0 DESCRIPTION "Viewer for neural-network model files" LANGUAGES C CXX)

include(cmake/Toolchain.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)
include(cmake/Formats.cmake)
if(WIN32)
    include_directories(SYSTEM ${NETLOUPE_WINDOWS_PREFIX}/mended)
    include(packaging/windows/Resources.cmake)
endif()

add_subdirectory(core)
add_subdirectory(resources)
add_subdirectory(formats)
add_subdirectory(app)
add_subdirectory(packaging)

add_custom_target(check_folders ALL
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${PROJECT_SOURCE_DIR}/cmake/CheckFolders.cmake VERBATIM)

include(CTest)
if(BUILD_TESTING)
    add_subdirectory(tests)
endif()
