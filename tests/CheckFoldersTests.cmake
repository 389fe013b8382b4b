# The check of the folders must be able to fail. Each test gives it a tree of its own, with one mistake.

# folders_test(NAME COMPLAINT FILE LINE [FILE LINE]...)
function(folders_test name complaint)
    set(root ${CMAKE_CURRENT_BINARY_DIR}/wrong_folders/${name})
    while(ARGN)
        list(POP_FRONT ARGN file line)
        file(WRITE ${root}/${file} "${line}\n")
    endwhile()
    add_test(NAME Folders.${name} COMMAND ${CMAKE_COMMAND} -DROOT=${root} -P ${PROJECT_SOURCE_DIR}/cmake/CheckFolders.cmake)
    # CMake wraps its messages.
    string(REPLACE " " "[ \n]+" pattern "${complaint}")
    set_tests_properties(Folders.${name} PROPERTIES PASS_REGULAR_EXPRESSION "${pattern}")
endfunction()

folders_test(AnIncludeAgainstTheOrderIsRefused "core/model may not use core/layout"
    core/model/wrong.h [[#include "core/layout/layout.h"]])
folders_test(ReportsMayNotUseQt "app/reports may not use Qt"
    app/reports/wrong.h "#include <QString>")
folders_test(RenderMayNotReachForWidgets "app/render may not use QtWidgets"
    app/render/wrong.h "#include <QtWidgets/QLabel>")
folders_test(APanelMayNotUseTheWindow "app/window/panels may not use app/window "
    app/window/panels/wrong.h [[#include "app/window/main_window.h"]])
folders_test(OnlyPlatformIncludesSystemHeaders "app/files may not use system"
    app/files/wrong.cpp "#include <unistd.h>")
folders_test(OnlyPlatformMakesSystemCalls "core/model may not use system"
    core/model/wrong.cpp "return ::getpid()")
folders_test(OnlyPlatformAsksTheFileSystem "formats may not use system"
    formats/wrong.cpp "return std::filesystem::exists(path)")
folders_test(ACycleIsRefusedEvenIfTheRulesAllowIt "folders form a cycle"
    formats/one/format.cmake "USES formats/other"
    formats/one/one.h [[#include "formats/other/other.h"]]
    formats/other/format.cmake "USES formats/one"
    formats/other/other.h [[#include "formats/one/one.h"]])
