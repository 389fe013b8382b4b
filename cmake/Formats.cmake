# netloupe_format(ID NAME text EXTENSIONS .a... [FILE_TYPE file] [SCHEMAS file...] [FIXTURES folder...]
#                 [COMPILED_SCHEMAS file...] [USES folder...])
#
# Declares the format in the folder of the calling file, which is usually named after ID. Its sources must define
# `FormatReader netloupe::FOLDER::reader()`. They are compiled, and its .tsv, .rules and .list files are embedded.
#   EXTENSIONS  for dialogs and for searching folders; content decides the format
#   FILE_TYPE   a <mime-type> element of shared-mime-info, which makes a double-click open such files
#   SCHEMAS     a .fbs file is embedded as a .bfbs file; a .proto file is embedded as a .desc file
#   COMPILED_SCHEMAS  a .proto file that becomes the library netloupe_ and its stem, where speed needs classes
#   FIXTURES    folders in tests/fixtures, named ID or ID_MORE, whose expected.json the reader must agree with
#   USES        folders that it includes besides those open to all readers; CheckFolders.cmake reads this
function(netloupe_format id)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "" "NAME;FILE_TYPE" "EXTENSIONS;SCHEMAS;COMPILED_SCHEMAS;FIXTURES;USES")
    if(ARG_UNPARSED_ARGUMENTS OR NOT ARG_NAME OR NOT ARG_EXTENSIONS)
        message(FATAL_ERROR "netloupe_format(${id}) needs NAME and EXTENSIONS, and takes no unknown argument")
    endif()
    cmake_path(GET CMAKE_CURRENT_LIST_DIR FILENAME folder)
    string(JOIN " " extensions ${ARG_EXTENSIONS})
    netloupe_note(NAMES ${ARG_NAME})
    netloupe_note(FOLDERS ${folder})
    netloupe_note(ENTRIES "Format{${folder}::reader(), \"${id}\", \"${ARG_NAME}\", \"${extensions}\"},")
    netloupe_note(FIXTURES ${ARG_FIXTURES})

    file(GLOB tables CONFIGURE_DEPENDS ${folder}/*.tsv ${folder}/*.rules ${folder}/*.list)
    netloupe_note(EMBEDDED ${tables})
    foreach(schema IN LISTS ARG_SCHEMAS)
        if(schema MATCHES "[.]proto$")
            netloupe_embedded_protobuf_schema(${folder} ${schema})
        else()
            netloupe_flat_schema(${folder} ${schema})
        endif()
    endforeach()
    foreach(schema IN LISTS ARG_COMPILED_SCHEMAS)
        netloupe_protobuf_schema(${folder} ${schema})
    endforeach()
    if(ARG_FILE_TYPE)
        netloupe_note(FILE_TYPES ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/${ARG_FILE_TYPE})
    endif()
endfunction()

function(netloupe_note list)
    set_property(GLOBAL APPEND PROPERTY NETLOUPE_FORMAT_${list} ${ARGN})
endfunction()

# Sets VARIABLE to what all formats have declared for a list, such as NAMES, FIXTURES or FILE_TYPES.
function(netloupe_formats_list variable list)
    get_property(items GLOBAL PROPERTY NETLOUPE_FORMAT_${list})
    set(${variable} "${items}" PARENT_SCOPE)
endfunction()

function(netloupe_flat_schema folder schema)
    cmake_path(GET schema STEM stem)
    set(binary ${CMAKE_CURRENT_BINARY_DIR}/${folder}/${stem}.bfbs)
    file(GLOB included CONFIGURE_DEPENDS ${folder}/*.fbs)
    add_custom_command(OUTPUT ${binary}
        COMMAND ${FLATC} --binary --schema --bfbs-builtins --no-warnings -o ${folder}
            ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/${schema}
        DEPENDS ${included} VERBATIM)
    netloupe_note(EMBEDDED ${binary})
endfunction()

function(netloupe_embedded_protobuf_schema folder schema)
    cmake_path(GET schema STEM stem)
    set(binary ${CMAKE_CURRENT_BINARY_DIR}/${folder}/${stem}.desc)
    file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${folder})
    file(GLOB included CONFIGURE_DEPENDS ${folder}/*.proto)
    add_custom_command(OUTPUT ${binary}
        COMMAND protobuf::protoc --descriptor_set_out=${binary} --include_imports ${schema}
        DEPENDS ${included} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/${folder} VERBATIM)
    netloupe_note(EMBEDDED ${binary})
endfunction()

function(netloupe_protobuf_schema folder schema)
    cmake_path(GET schema STEM stem)
    set(generated ${PROJECT_BINARY_DIR}/generated)
    file(MAKE_DIRECTORY ${generated})
    set(outputs ${generated}/formats/${folder}/${stem}.pb.cc ${generated}/formats/${folder}/${stem}.pb.h)
    add_custom_command(OUTPUT ${outputs}
        COMMAND protobuf::protoc --cpp_out=${generated} --proto_path=${PROJECT_SOURCE_DIR} formats/${folder}/${schema}
        DEPENDS ${folder}/${schema} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} VERBATIM)
    add_custom_target(${stem}_sources DEPENDS ${outputs})
    add_dependencies(generated_sources ${stem}_sources)

    add_library(netloupe_${stem} STATIC ${outputs})
    add_dependencies(netloupe_${stem} ${stem}_sources)
    target_include_directories(netloupe_${stem} SYSTEM PUBLIC ${generated})
    target_link_libraries(netloupe_${stem} PUBLIC protobuf::libprotobuf)
    netloupe_note(LIBRARIES netloupe_${stem})
endfunction()
