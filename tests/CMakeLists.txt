find_package(GTest REQUIRED)
find_package(Qt6 REQUIRED COMPONENTS Test)
include(GoogleTest)

netloupe_library(test_support SOURCES support/*.cpp
    USES netloupe_files netloupe_pages netloupe_worker_pool GTest::gmock
    USES_PRIVATELY netloupe_onnx_wire ${FLATBUFFERS_LIBRARY})
target_compile_definitions(netloupe_test_support PUBLIC
    NETLOUPE_TESTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
add_dependencies(netloupe_test_support netloupe-layout netloupe-hdf5 sample_model)

netloupe_library(fuzz_targets SOURCES fuzz/*.cpp
    USES netloupe_test_support USES_PRIVATELY netloupe_onnx_wire)
if(NETLOUPE_SANITIZERS MATCHES fuzzer)
    netloupe_program(fuzzer SOURCES fuzz/libfuzzer/entry.cpp USES netloupe_fuzz_targets)
    target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
else()
    # Only clang has libFuzzer, but its entry is compiled and linted everywhere.
    netloupe_library(fuzzer_entry SOURCES fuzz/libfuzzer/entry.cpp USES netloupe_fuzz_targets)
endif()

# Two programs, since each link takes seconds. Tests are not optimised, which halves the time to compile them.
function(netloupe_tests name)
    netloupe_program(${name} ${ARGN})
    target_compile_options(${name} PRIVATE -O0)
    target_precompile_headers(${name} PRIVATE <gmock/gmock.h> <fmt/format.h>)
    gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 120)
endfunction()

file(GLOB core_tests CONFIGURE_DEPENDS core/*.cpp formats/*.cpp)
netloupe_tests(core_tests SOURCES ${core_tests} USES netloupe_fuzz_targets netloupe_onnx_wire GTest::gtest_main)

file(GLOB app_tests CONFIGURE_DEPENDS app/*.cpp)
netloupe_tests(app_tests SOURCES ${app_tests} USES netloupe_test_support netloupe_cli netloupe_onnx_wire
    nlohmann_json::nlohmann_json Qt6::Test)
target_precompile_headers(app_tests PRIVATE <QApplication> <QMainWindow> <QtTest/qtest.h> <nlohmann/json.hpp>)
add_dependencies(core_tests netloupe)
netloupe_formats_list(fixture_folders FIXTURES)
list(JOIN fixture_folders " " fixture_folders)
target_compile_definitions(core_tests PRIVATE NETLOUPE_FIXTURE_FOLDERS="${fixture_folders}")

foreach(benchmark interaction long_day)
    netloupe_program(${benchmark}_benchmark SOURCES benchmarks/${benchmark}.cpp USES netloupe_cli)
    netloupe_use_allocator(${benchmark}_benchmark)
    add_dependencies(${benchmark}_benchmark netloupe-layout)
    set_target_properties(${benchmark}_benchmark PROPERTIES EXCLUDE_FROM_ALL ON)
endforeach()

netloupe_program(check_meanings SOURCES oracles/meanings.cpp USES netloupe_test_support)
set_target_properties(check_meanings PROPERTIES EXCLUDE_FROM_ALL ON)

include(CheckFoldersTests.cmake)
