# Fails if a source file includes what its folder may not use. Run with -DROOT=<source folder> -P.
cmake_minimum_required(VERSION 3.22)

# Each line has a folder, and the only other folders that it may include. The first line that fits a file holds.
set(reading "core/(platform|text|model|tensor)")
set(shared_readers "formats/(arrays|binary|building|containers|flat|json|operators|pickle|protobuf|weights)")
set(shared_by_readers "${reading}|formats|${shared_readers}|resources")
set(rules
    "core/text ="
    "core/platform ="
    "core/model = core/(platform|text)"
    "core/tensor = core/(text|model)"
    "core/analysis = core/(text|model|tensor)"
    "core/groups = core/(text|model|tensor|analysis)"
    "core/layout ="
    "core/graphviz = core/layout|graphviz"
    "core/diagram = core/(text|model|tensor|analysis|groups|layout)"
    "core/pages = core/(text|model|tensor|analysis|groups|layout|diagram)"
    "formats/(binary|json|operators) = ${reading}"
    "formats/(arrays|containers|flat|protobuf) = ${reading}|formats/(binary|json)"
    "formats/building = ${reading}|formats/(containers|operators)"
    "formats/pickle = ${reading}|formats/(arrays|binary|building)"
    "formats/weights = ${reading}|formats/(building|containers|json)"
    "formats/profile = ${reading}|core/analysis|formats/json"
    "formats/.* = ${shared_by_readers}"
    "formats = core/(text|model)|formats/(containers|weights)"
    "app/layout_worker = core/(platform|model|layout|graphviz)"
    "app.* = app/.*|core/(platform|text|model|tensor|analysis|groups|layout|diagram|pages)|formats|formats/profile|resources|Qt")

file(GLOB_RECURSE sources RELATIVE ${ROOT} ${ROOT}/app/* ${ROOT}/core/* ${ROOT}/formats/*)
list(FILTER sources INCLUDE REGEX "\\.(cpp|h)$")
foreach(source IN LISTS sources)
    string(REGEX MATCH "^[^/]+(/[^/]+/)?" folder ${source})
    string(REGEX REPLACE "/$" "" folder ${folder})
    set(allowed "")
    foreach(rule IN LISTS rules)
        string(REGEX REPLACE " =.*" "" subject "${rule}")
        if(folder MATCHES "^(${subject})$")
            string(REGEX MATCH " = .*" allowed "${rule}")
            string(REPLACE " = " "|" allowed "${allowed}")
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
    file(STRINGS ${ROOT}/${source} includes REGEX "^#include (\"|<Q|<graphviz/)")
    foreach(line IN LISTS includes)
        set(used Qt)
        if(line MATCHES "[\"<]([^/]+(/[^/]+)?)/")
            set(used ${CMAKE_MATCH_1})
        endif()
        if(NOT used MATCHES "^(${folder}${allowed})$")
            message(SEND_ERROR "${source}: ${folder} may not use ${used} (see docs/architecture.md)")
        endif()
    endforeach()
endforeach()
