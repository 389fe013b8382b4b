# The program finds its worker and the sample from its own place, so these folders are fixed and the prefix can move.
install(TARGETS netloupe DESTINATION bin)
install(TARGETS netloupe-layout netloupe-hdf5 DESTINATION libexec/netloupe)
install(FILES ${PROJECT_BINARY_DIR}/share/netloupe/sample.onnx DESTINATION share/netloupe)

if(NETLOUPE_BUNDLE)
    include(portable/Bundle.cmake)
endif()
# scikit-build-core sets this, for a wheel.
if(NOT SKBUILD)
    include(Debian.cmake)
endif()
