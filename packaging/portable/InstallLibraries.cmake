# Runs at installation. Bundle.cmake sets `programs`, `plugins`, `python`, `strip` and `environment`.
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${programs} MODULES ${plugins} RESOLVED_DEPENDENCIES_VAR libraries
    PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|dl|m|pthread|resolv|rt|util)[.]so")

set(prefix $ENV{DESTDIR}${CMAKE_INSTALL_PREFIX})
foreach(library IN LISTS libraries)
    # A wheel holds no links, so each file goes by the name under which it is asked for.
    cmake_path(GET library FILENAME name)
    execute_process(COMMAND ${strip} --strip-unneeded -o ${prefix}/lib/${name} ${library} COMMAND_ERROR_IS_FATAL ANY)
endforeach()

execute_process(COMMAND ${python} ${CMAKE_CURRENT_LIST_DIR}/collect_licences.py ${environment}
    ${prefix}/share/netloupe/licences ${libraries} COMMAND_ERROR_IS_FATAL ANY)
