# Makes the program a bundle that opens models. Nobody has tried this on macOS.
list(TRANSFORM extensions REPLACE ".+" "<string>\\0</string>" OUTPUT_VARIABLE extension_elements)
list(JOIN extension_elements "" extension_elements)
configure_file(${CMAKE_CURRENT_LIST_DIR}/Info.plist.in Info.plist @ONLY)
set_target_properties(netloupe PROPERTIES
    MACOSX_BUNDLE ON
    MACOSX_BUNDLE_INFO_PLIST ${CMAKE_CURRENT_BINARY_DIR}/Info.plist
    OUTPUT_NAME Netloupe)

# The workers and the shared files lie within the bundle, so it runs from the build folder too.
set(contents ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/Netloupe.app/Contents)
set_target_properties(netloupe-layout netloupe-hdf5 PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${contents}/libexec/netloupe)
add_custom_target(bundle_files ALL
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${PROJECT_BINARY_DIR}/share ${contents}/share VERBATIM)
add_dependencies(bundle_files sample_model)
install(TARGETS netloupe BUNDLE DESTINATION .)
