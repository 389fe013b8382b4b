add_library(netloupe_resources STATIC)
target_include_directories(netloupe_resources PUBLIC ${PROJECT_SOURCE_DIR})
netloupe_embed(netloupe_resources windowFiles icons/netloupe.svg icons/symbols.tsv window.qss)
file(GLOB page_files CONFIGURE_DEPENDS html/*.html html/*.css html/*.js)
# It starts the others.
list(FILTER page_files EXCLUDE REGEX "/main[.]js$")
netloupe_embed(netloupe_resources pageFiles ${page_files} html/main.js)

netloupe_program(write_sample SOURCES sample/network_writer.cpp sample/sample_main.cpp USES netloupe_onnx_wire)
set_target_properties(write_sample PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
set(sample ${PROJECT_BINARY_DIR}/share/netloupe/sample.onnx)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/netloupe)
add_custom_command(OUTPUT ${sample} COMMAND write_sample ${sample} DEPENDS write_sample VERBATIM)
add_custom_target(sample_model DEPENDS ${sample})
