# Fails if a source file uses what its folder may not, or if folders use one another in a cycle.
# Run with -DROOT=<source folder> -P.
cmake_minimum_required(VERSION 3.22)

# Each line has a folder, and the only other folders that it may include. The first line that fits a file holds.
# "Qt" stands for Qt's classes, of which a library sees only the modules that it links, and "system" for system calls.
set(reading "core/(platform|text|model|vectors|tensor)")
set(shared_readers
    "formats/(architecture|arrays|binary|building|containers|flat|hdf5|json|operators|pickle|protobuf|text|weights)")
set(shared_by_readers "${reading}|formats|${shared_readers}|resources")
set(any_core "core/(platform|text|model|tensor|analysis|layers|pairing|deployment|groups|layout|diagram|pages)")
set(window_base "${any_core}|formats|formats/profile|resources|app/(files|reports|render|html)|app/window/widgets|Qt")
set(rules
    "core/text ="
    "core/platform = system"
    "core/model = core/(platform|text)"
    "core/vectors = core/model"
    "core/tensor = core/(text|model|vectors)"
    "core/analysis = core/(text|model|vectors|tensor)"
    "core/layers = core/(text|model|tensor|analysis)"
    "core/(pairing|deployment) = core/(text|model|vectors|tensor|analysis|layers)"
    "core/groups = core/(text|model|tensor|analysis|layers)"
    "core/layout ="
    "core/graphviz = core/layout|graphviz"
    "core/diagram = core/(text|model|tensor|analysis|layers|groups|layout)"
    "core/pages = core/(text|model|tensor|analysis|layers|pairing|deployment|groups|layout|diagram)"
    "formats/(binary|json|operators|text) = ${reading}"
    "formats/(arrays|containers|flat|protobuf) = ${reading}|formats/(binary|json|text)"
    "formats/building = ${reading}|formats/(containers|operators)"
    "formats/pickle = ${reading}|formats/(arrays|binary|building)"
    "formats/weights = ${reading}|formats/(binary|building|containers|json)"
    "formats/architecture = ${reading}|formats/(building|json|operators|text)|resources"
    "formats/hdf5 = ${reading}|formats/(containers|json)"
    "formats/profile = ${reading}|core/analysis|formats/json"
    "formats/recordings = ${reading}|core/analysis|formats|formats/containers"
    "formats/tables = ${reading}|formats/json"
    "formats/.* = ${shared_by_readers}"
    "formats = core/(platform|text|model)|formats/containers"
    "app/layout_worker = core/(platform|model|layout|graphviz)"
    "app/hdf5_worker = core/platform|formats/hdf5"
    "app/files = ${reading}|core/(analysis|pages)|formats|formats/(recordings|tables)"
    "app/reports = ${any_core}"
    "app/render = ${any_core}|app/(layout_worker|files|reports)|Qt"
    "app/html = ${any_core}|resources|app/(files|reports|render)|Qt"
    "app/window/(widgets|settings|document|canvas|tensors) = ${window_base}"
    "app/window/navigation = ${window_base}|app/window/(document|canvas)"
    "app/window/dialogs = ${window_base}|app/window/(document|canvas|navigation)"
    "app/window/panels = ${window_base}|app/window/(document|canvas|tensors|navigation|dialogs)"
    "app/window(/tabs)? = ${window_base}|app/window/.*"
    "app/cli = ${window_base}|app/window(/document)?"
    "app = app/cli")

set(system_folders "sys|linux|mach|net|netinet|arpa")
set(system_headers "dirent|dlfcn|fcntl|io|netdb|poll|pthread|signal|spawn|stdio|termios|unistd|windows")
set(system_include "^#include <((${system_folders})/|(${system_headers})\\.h>|(csignal|cstdio|fstream)>)")
# Such as ::open(), which another header may have declared.
set(global_call "(^|[ (!=])::[a-z_0-9]+\\(")
# Of std::filesystem, other folders may use only paths.
set(file_system_call "(filesystem|fs)::([a-z_]*directory_[a-z]+|([a-oq-z][a-z_]*|permissions|proximate)\\()")
set(system_call "${global_call}|${file_system_call}")

# Rules reach two levels down, and three within the window.
function(folder_of path result)
    string(REGEX MATCH "^(app/window/[^/]+/|[^/]+/[^/]+/|[^/]+/)" folder "${path}")
    string(REGEX REPLACE "/$" "" folder "${folder}")
    set(${result} "${folder}" PARENT_SCOPE)
endfunction()

# A regular expression for all that the folder may use.
function(allowed_for folder result)
    set(allowed ${folder})
    foreach(rule IN LISTS rules)
        string(REGEX REPLACE " =.*" "" subject "${rule}")
        if(folder MATCHES "^(${subject})$")
            if(rule MATCHES " = (.*)")
                string(APPEND allowed "|${CMAKE_MATCH_1}")
            endif()
            break()
        endif()
    endforeach()
    if(EXISTS ${ROOT}/${folder}/format.cmake)
        file(READ ${ROOT}/${folder}/format.cmake declaration)
        if(declaration MATCHES "USES([a-z_/ ]+)")
            string(REPLACE " " "|" declared "${CMAKE_MATCH_1}")
            string(APPEND allowed "${declared}")
        endif()
    endif()
    set(${result} "${allowed}" PARENT_SCOPE)
endfunction()

function(uses_of source result)
    set(uses "")
    file(STRINGS ${ROOT}/${source} lines ENCODING UTF-8 REGEX "^#include |${system_call}")
    foreach(line IN LISTS lines)
        if(line MATCHES "${system_include}|${system_call}")
            list(APPEND uses system)
        elseif(line MATCHES "^#include (\"|<graphviz/|<Qt[A-Za-z]+/)")
            # <QtWidgets/QLabel> would be found even by a library that does not link that module.
            string(REGEX REPLACE "^#include ." "" path "${line}")
            folder_of("${path}" used)
            if(NOT used)
                set(used "a header without its folder")
            endif()
            list(APPEND uses "${used}")
        elseif(line MATCHES "^#include <Q")
            list(APPEND uses Qt)
        endif()
    endforeach()
    list(REMOVE_DUPLICATES uses)
    set(${result} "${uses}" PARENT_SCOPE)
endfunction()

# `path` is the list of folders that has led here.
function(refuse_cycles_from folder path)
    get_property(is_checked GLOBAL PROPERTY checked_${folder})
    if(folder IN_LIST path)
        list(JOIN path " -> " cycle)
        message(FATAL_ERROR "folders form a cycle: ${cycle} -> ${folder}")
    elseif(NOT is_checked)
        list(APPEND path ${folder})
        foreach(used IN LISTS used_by_${folder})
            refuse_cycles_from(${used} "${path}")
        endforeach()
        set_property(GLOBAL PROPERTY checked_${folder} TRUE)
    endif()
endfunction()

file(GLOB_RECURSE sources RELATIVE ${ROOT} ${ROOT}/app/* ${ROOT}/core/* ${ROOT}/formats/*)
list(FILTER sources INCLUDE REGEX "\\.(cpp|h)$")
foreach(source IN LISTS sources)
    folder_of(${source} folder)
    allowed_for(${folder} allowed)
    uses_of(${source} uses)
    list(REMOVE_ITEM uses ${folder})
    foreach(used IN LISTS uses)
        if(NOT used MATCHES "^(${allowed})$")
            message(SEND_ERROR "${source}: ${folder} may not use ${used} (see docs/architecture.md)")
        endif()
    endforeach()
    list(APPEND folders ${folder})
    list(APPEND used_by_${folder} ${uses})
    list(REMOVE_DUPLICATES used_by_${folder})
endforeach()

list(REMOVE_DUPLICATES folders)
foreach(folder IN LISTS folders)
    refuse_cycles_from(${folder} "")
endforeach()
