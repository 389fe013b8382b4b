# Everything that the build generates and a source file includes. Linting needs these, and nothing compiled.
add_custom_target(generated_sources)

function(netloupe_configure target)
    target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
        -Wnon-virtual-dtor -Woverloaded-virtual -Wno-missing-field-initializers
        $<$<BOOL:${NETLOUPE_WARNINGS_AS_ERRORS}>:-Werror>)
    if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
        # It suspects every lookup that takes a temporary key and returns a reference.
        target_compile_options(${target} PRIVATE -Wno-dangling-reference)
    endif()
    # A fused multiply-add rounds otherwise, and only some processors have it.
    target_compile_options(${target} PRIVATE -ffp-contract=off)
    # An index that a damaged file smuggles past a reader stops the program instead of reading other memory.
    target_compile_definitions(${target} PRIVATE _GLIBCXX_ASSERTIONS)
    # A unity build compiles each folder as one file, so that the heavy headers are parsed once for it.
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
        cmake_path(ABSOLUTE_PATH source)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(GET folder FILENAME group)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
endfunction()

# netloupe_library(NAME SOURCES ... [USES ...] [USES_PRIVATELY ...]) makes the internal library netloupe_NAME.
# A source may be a pattern, such as mnn/*.cpp.
function(netloupe_library name)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;USES;USES_PRIVATELY")
    file(GLOB sources CONFIGURE_DEPENDS ${ARG_SOURCES})
    add_library(netloupe_${name} STATIC ${sources})
    target_link_libraries(netloupe_${name} PUBLIC ${ARG_USES} PRIVATE ${ARG_USES_PRIVATELY})
    netloupe_configure(netloupe_${name})
endfunction()

function(netloupe_program name)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;USES")
    add_executable(${name} ${ARG_SOURCES})
    target_link_libraries(${name} PRIVATE ${ARG_USES})
    netloupe_configure(${name})
    if(WIN32)
        target_link_libraries(${name} PRIVATE netloupe_windows_resources)
    endif()
endfunction()

# A sanitizer brings an allocator of its own.
function(netloupe_use_allocator program)
    if(TARGET PkgConfig::Jemalloc AND NOT NETLOUPE_SANITIZERS)
        target_sources(${program} PRIVATE ${PROJECT_SOURCE_DIR}/app/allocator.cpp)
        target_link_libraries(${program} PRIVATE PkgConfig::Jemalloc)
    endif()
endfunction()

# Compiles files into TARGET as `netloupe::embedded::FUNCTION()`. Each is named by its path from the current source or
# build folder.
function(netloupe_embed target function)
    foreach(file IN LISTS ARGN)
        cmake_path(ABSOLUTE_PATH file)
        cmake_path(IS_PREFIX CMAKE_CURRENT_BINARY_DIR ${file} is_built)
        set(base ${CMAKE_CURRENT_SOURCE_DIR})
        if(is_built)
            set(base ${CMAKE_CURRENT_BINARY_DIR})
        endif()
        cmake_path(RELATIVE_PATH file BASE_DIRECTORY ${base} OUTPUT_VARIABLE name)
        list(APPEND inputs ${file})
        list(APPEND names ${name})
    endforeach()
    set(output ${CMAKE_CURRENT_BINARY_DIR}/embedded_${function}.cpp)
    add_custom_command(OUTPUT ${output}
        COMMAND ${CMAKE_COMMAND} "-DINPUTS=${inputs}" "-DNAMES=${names}" -DOUTPUT=${output} -DFUNCTION=${function}
            -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
        DEPENDS ${inputs} ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake VERBATIM)
    target_sources(${target} PRIVATE ${output})
    set_source_files_properties(${output} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -Wno-overlength-strings)
endfunction()

# Makes a PNG file of that width in the current build folder.
function(netloupe_draw svg width png)
    add_custom_command(OUTPUT ${png} COMMAND ${RSVG_CONVERT} -w ${width} -o ${png} ${svg} DEPENDS ${svg} VERBATIM)
endfunction()
