# Gathers what tells a desktop which formats Netloupe opens, from the calls of netloupe_format.
netloupe_formats_list(format_names NAMES)
netloupe_formats_list(keywords FOLDERS)
list(JOIN format_names ", " format_list)

netloupe_formats_list(type_files FILE_TYPES)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${type_files})
foreach(type_file IN LISTS type_files)
    file(READ ${type_file} element)
    string(APPEND file_types "${element}")
    string(REGEX MATCH "<mime-type type=\"([^\"]+)\"" start_tag "${element}")
    list(APPEND media_types ${CMAKE_MATCH_1})
    string(APPEND media_type_elements "    <mediatype>${CMAKE_MATCH_1}</mediatype>\n")
endforeach()

# Windows and macOS go only by the last extension of a name.
string(REGEX MATCHALL "<glob pattern=\"[*][.][a-z0-9]+\"" extensions "${file_types}")
list(TRANSFORM extensions REPLACE ".*[.]([a-z0-9]+)\"" "\\1")
