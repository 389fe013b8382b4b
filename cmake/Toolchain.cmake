# Language level, output folders, and the tools that make builds quick.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
include(CheckPIESupported)
check_pie_supported()
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
# -O2 compiles sooner than CMake's -O3.
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

option(NETLOUPE_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)
option(NETLOUPE_BUNDLE "Install the libraries and the font beside the program; see packaging/portable/build.sh" OFF)
if(NETLOUPE_BUNDLE)
    # Otherwise the system's libraries of the same names would be found, and bundled.
    set(CMAKE_BUILD_RPATH $ENV{CONDA_PREFIX}/lib)
endif()
set(NETLOUPE_SANITIZERS "" CACHE STRING "What to pass to -fsanitize")
if(NETLOUPE_SANITIZERS)
    add_compile_options(-fsanitize=${NETLOUPE_SANITIZERS} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${NETLOUPE_SANITIZERS})
    add_compile_definitions(NETLOUPE_IS_SANITIZED)
endif()

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # Without this sloppiness ccache passes over every file that uses a precompiled header.
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}
        CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime ${CCACHE})
endif()
