#!/usr/bin/env bash
# Builds the libraries for Windows from the source packages of this Debian release, into build-windows/prefix.
# It goes on where it was stopped. To build one again, delete its file in build-windows/done.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
work=$(cd "$here/../.." && pwd)/build-windows
prefix=$work/prefix
target=x86_64-w64-mingw32
# These have only headers, which are the same for all systems.
header_packages=(libcli11-dev libexpected-dev libfp16-dev libutfcpp-dev nlohmann-json3-dev robin-map-dev)

# apt gets lists of its own, so that the system's settings stay as they are.
apt_with_sources() {
    apt-get -qq -o Dir::Etc::SourceList="$work/apt/sources.list" -o Dir::Etc::SourceParts=- \
        -o Dir::State::Lists="$work/apt/lists" -o Dir::Cache="$work/apt" -o APT::Sandbox::User="$(id -un)" "$@"
}

list_sources() {
    mkdir -p "$work/apt/lists/partial"
    # shellcheck disable=SC2016  # apt expands these.
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Label: Debian' 'Created-By: Packages' |
        sort -u >"$work/apt/sources.list"
    apt_with_sources update
}

unpack() {
    [[ -d $work/sources/$1 ]] && return
    [[ -s $work/apt/sources.list ]] || list_sources
    local downloads=$work/downloads/$1
    mkdir -p "$downloads"
    (cd "$downloads" && apt_with_sources source --only-source --download-only "$1")
    rm -rf "$downloads/unpacked"
    dpkg-source --no-copy --extract "$downloads"/*.dsc "$downloads/unpacked"
    mv "$downloads/unpacked" "$work/sources/$1"
}

# These two start in the folder of the source.
with_cmake() {
    local folder=$work/builds/$package
    cmake -S "${subfolder:-.}" -B "$folder" -G Ninja --toolchain "$here/toolchain.cmake" --install-prefix "$prefix" \
        -DCMAKE_BUILD_TYPE=Release -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF "$@"
    cmake --build "$folder" --parallel "$(nproc)"
    cmake --install "$folder" --strip
}

with_configure() {
    ./configure --host=$target --prefix="$prefix" --disable-shared CC=$target-gcc-posix CXX=$target-g++-posix \
        PKG_CONFIG_LIBDIR="$prefix/lib/pkgconfig" "$@"
}

# static_library NAME SOURCE...
static_library() {
    $target-gcc-posix -O2 -c "${@:2}"
    local sources=("${@:2}")
    $target-ar rcs "$prefix/lib/lib$1.a" "${sources[@]/%.c/.o}"
}

build_zlib() {
    static_library z adler32.c compress.c crc32.c deflate.c gz*.c inf*.c trees.c uncompr.c zutil.c
    cp zconf.h zlib.h "$prefix/include"
}

build_bzip2() {
    static_library bz2 blocksort.c bzlib.c compress.c crctable.c decompress.c huffman.c randtable.c
    cp bzlib.h "$prefix/include"
}

build_xz-utils() {
    with_cmake
}

build_libzstd() {
    subfolder=build/cmake with_cmake -DZSTD_BUILD_{PROGRAMS,SHARED}=OFF -DZSTD_{LEGACY,MULTITHREAD}_SUPPORT=OFF
}

build_lz4() {
    cd lib
    static_library lz4 lz4.c lz4hc.c
    cp lz4.h lz4hc.h "$prefix/include"
}

build_libarchive() {
    # It takes the C locale for ASCII, and drops entries with other names. This C library has no locale for UTF-8.
    sed -i 's/return (CP_C_LOCALE);/return (CP_UTF8);/' libarchive/archive_string.c
    with_cmake -DENABLE_{CAT,CNG,CPIO,EXPAT,ICONV,LIBB2,LIBXML2,OPENSSL,PCREPOSIX,TAR,TEST,WERROR}=OFF
    # It builds a DLL too, which the linker would prefer.
    rm -f "$prefix"/{bin/libarchive.dll,lib/libarchive.dll.a}
    mv "$prefix"/lib/libarchive{_static,}.a
}

build_libpng1.6() {
    with_cmake -DPNG_{EXECUTABLES,SHARED,TESTS}=OFF
}

# Its licence asks that users can replace it.
build_libcsv() {
    $target-gcc-posix -O2 -s -shared -I. libcsv.c -o "$prefix/bin/libcsv.dll" -Wl,--out-implib,"$prefix/lib/libcsv.dll.a"
    cp csv.h "$prefix/include"
}

build_xxhash() {
    subfolder=cmake_unofficial with_cmake -DXXHASH_BUILD_XXHSUM=OFF
}

build_fmtlib() {
    with_cmake -DFMT_{DOC,TEST}=OFF
}

build_flatbuffers() {
    with_cmake -DFLATBUFFERS_BUILD_{FLATC,FLATHASH,SHAREDLIB,TESTS}=OFF
}

build_highway() {
    with_cmake -DHWY_ENABLE_{CONTRIB,EXAMPLES,TESTS}=OFF
}

build_pugixml() {
    with_cmake
}

build_re2() {
    # Debian leaves out the generated tables.
    make REBUILD_TABLES=1 re2/{perl_groups,unicode_casefold,unicode_groups}.cc
    with_cmake -DRE2_BUILD_TESTING=OFF
    sed "s|@includedir@|$prefix/include|; s|@libdir@|$prefix/lib|" re2.pc >"$prefix/lib/pkgconfig/re2.pc"
}

build_snappy() {
    # Debian's patch then adds the static library.
    with_cmake -DBUILD_SHARED_LIBS=ON -DSNAPPY_BUILD_{BENCHMARKS,TESTS}=OFF
    rm -f "$prefix"/{bin/libsnappy.dll,lib/libsnappy.dll.a}
}

build_protobuf() {
    with_cmake -Dprotobuf_BUILD_{PROTOC_BINARIES,TESTS}=OFF -Dprotobuf_WITH_ZLIB=OFF -DCMAKE_UNITY_BUILD=OFF \
        -DCMAKE_CXX_FLAGS_RELEASE='-O2 -DNDEBUG'
}

build_googletest() {
    with_cmake -DCMAKE_CXX_FLAGS_RELEASE=-O0
}

build_hdf5() {
    # It takes MinGW's threads for a sign of POSIX.
    sed -i '/#include <sys.wait.h>/d' src/H5private.h
    # It looks in the build folder for what its trials write into the working one.
    mkdir -p "$work/builds/hdf5"
    cd "$work/builds/hdf5"
    subfolder=$work/sources/hdf5 with_cmake -DHDF5_BUILD_{CPP_LIB,EXAMPLES,HL_LIB,TOOLS,UTILS}=OFF -DHDF5_ENABLE_Z_LIB_SUPPORT=ON \
        -DHDF5_DISABLE_COMPILER_WARNINGS=ON -DCMAKE_C_FLAGS_RELEASE='-O1 -DNDEBUG'
}

build_graphviz() {
    # Its headers take every build for Windows to be one of DLLs.
    find lib plugin -name '*.[ch]' -exec grep -q __declspec {} \; -exec sed -i -E 's/__declspec *\(dll(im|ex)port\)/extern/' {} +
    # Windows has no regex.h. Only the reader of SVG images uses it, and a layout here has no images.
    cp "$here/no_regex.h.in" lib/gvc/regex.h
    [[ -f configure ]] || ./autogen.sh NOCONFIG
    [[ -f Makefile ]] || with_configure --enable-static --disable-{ltdl,swig,tcl} --without-{expat,libgd,ortho,pangocairo,qt,x}
    local folder
    for folder in lib/{cdt,cgraph,pathplan,xdot,label,pack,common,gvc,dotgen} plugin/dot_layout; do
        make -C "$folder" -j "$(nproc)"
        make -C "$folder" install
    done
    echo "Libs.private: -lpathplan -lxdot -lz" >>"$prefix/lib/pkgconfig/libgvc.pc"
}

build_qt6-base() {
    # Debian leaves out the headers for graphics tablets. Windows then reports a pen as a mouse.
    find src/plugins/platforms/windows -type f -exec grep -q tabletevent {} \; \
        -exec sed -i 's/QT_CONFIG(tabletevent)/0/; s/QT_FEATURE_tabletevent/FALSE/' {} +
    sed -i '/add_subdirectory(direct2d)/d' src/plugins/platforms/CMakeLists.txt
    # It would take the static zstd for a DLL.
    with_cmake -DBUILD_SHARED_LIBS=ON -DQT_BUILD_{EXAMPLES,TESTS}=OFF -DINPUT_opengl=no -DCMAKE_DISABLE_FIND_PACKAGE_WrapZSTD=ON \
        -DFEATURE_{concurrent,dbus,gif,ico,jpeg,printsupport,sql,style_windowsvista,tuiotouch,vulkan,xml}=OFF
}

copy_headers() {
    local file
    dpkg --listfiles "${header_packages[@]}" |
        grep -E '^/usr/(include|lib/cmake|share/cmake)/' |
        while read -r file; do
            [[ -d $file ]] || install -D --preserve-timestamps --mode 644 "$file" "$prefix/${file#/usr/}"
        done
}

# GCC 12.2 writes a std::filesystem::path as UTF-8, but reads one as Latin-1. The program is built with this copy.
mend_path_header() {
    local original
    original=$($target-g++-posix -print-file-name=include)/c++/bits/fs_path.h
    mkdir -p "$prefix/mended/bits"
    sed 's/_UCvt : std::codecvt<wchar_t, char, std::mbstate_t>/_UCvt : std::codecvt_utf8_utf16<wchar_t>/' \
        "$original" >"$prefix/mended/bits/fs_path.h"
    touch --reference "$original" "$prefix/mended/bits/fs_path.h"
}

collect_licences() {
    local folder=$prefix/licences name
    mkdir -p "$folder"
    cp "$here/licences.txt" "$folder/README.txt"
    for name in "$work"/done/*; do
        name=${name##*/}
        [[ $name == googletest ]] && continue
        cp "$work/sources/$name/debian/copyright" "$folder/$name.txt"
        echo "$name $(<"$work/done/$name")" >>"$folder/README.txt"
    done
    for name in "${header_packages[@]}" fonts-inter gcc-mingw-w64-base mingw-w64-common; do
        cp "/usr/share/doc/$name/copyright" "$folder/$name.txt"
        dpkg-query --show --showformat '${Package} ${Version}\n' "$name" >>"$folder/README.txt"
    done
    # The notices of several packages only refer to these.
    for name in Apache-2.0 GPL-2 GPL-3 LGPL-2.1 LGPL-3; do
        cp "/usr/share/common-licenses/$name" "$folder/$name.txt"
    done
}

mkdir -p "$work"/{done,logs,sources} "$prefix"/{bin,include,lib/pkgconfig}
copy_headers
mend_path_header
for library in libgcc_s_seh-1.dll libstdc++-6.dll libwinpthread-1.dll; do
    $target-strip -o "$prefix/bin/$library" "$($target-g++-posix -print-file-name=$library)"
done
(($#)) || set -- zlib bzip2 xz-utils libzstd lz4 libarchive libpng1.6 libcsv xxhash fmtlib flatbuffers highway pugixml re2 \
    snappy protobuf googletest hdf5 graphviz qt6-base
for package in "$@"; do
    [[ -f $work/done/$package ]] && continue
    echo "Building $package for Windows; the log is $work/logs/$package.txt"
    (
        unpack "$package"
        cd "$work/sources/$package"
        "build_$package"
        dpkg-parsechangelog --file "$work/sources/$package/debian/changelog" --show-field Version >"$work/done/$package"
    ) >"$work/logs/$package.txt" 2>&1
done
collect_licences
