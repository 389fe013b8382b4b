# Cross-compiles for 64-bit Windows, against what libraries.sh has built.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
set(CMAKE_CROSSCOMPILING_EMULATOR ${CMAKE_CURRENT_LIST_DIR}/wine.sh)

# GCC does not align the stack for AVX on Windows, and a unity build has more sections than a plain object file holds.
set(CMAKE_C_FLAGS_INIT -Wa,-muse-unaligned-vector-move)
set(CMAKE_CXX_FLAGS_INIT -Wa,-muse-unaligned-vector-move,-mbig-obj)
# Threads get the same stack as on Linux.
set(CMAKE_EXE_LINKER_FLAGS_INIT -Wl,--stack,8388608)

cmake_path(SET NETLOUPE_WINDOWS_PREFIX NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../../build-windows/prefix)
set(CMAKE_FIND_ROOT_PATH ${NETLOUPE_WINDOWS_PREFIX})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(ENV{PKG_CONFIG_LIBDIR} ${NETLOUPE_WINDOWS_PREFIX}/lib/pkgconfig)
set(PKG_CONFIG_ARGN --static)

# Qt's own tools are Debian's, which have the version of its source.
file(GLOB host_packages /usr/lib/*-linux-gnu/cmake)
set(QT_HOST_PATH /usr CACHE PATH "")
set(QT_HOST_PATH_CMAKE_DIR ${host_packages} CACHE PATH "")
