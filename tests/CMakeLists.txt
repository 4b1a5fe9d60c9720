find_package(GTest REQUIRED)
find_package(benchmark REQUIRED)
find_package(PkgConfig REQUIRED)
include(GoogleTest)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
pivotry_compile_in_units(test_support ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_support PRIVATE PIVOTRY_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC pivotry_engine GTest::gtest)

# Makes the program NAME from the sources under FOLDER. The tests' own code need not be fast.
function(pivotry_add_test_program name folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${name} ${sources})
  # The window's tests are one large folder, and would all be compiled again for a change to one.
  if(NOT folder STREQUAL ui)
    pivotry_compile_in_units(${name} ${CMAKE_CURRENT_SOURCE_DIR})
  endif()
  target_compile_options(${name} PRIVATE -O1)
  target_link_libraries(${name} PRIVATE test_support ${ARGN})
endfunction()

set(discovery DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES PROPERTIES TIMEOUT 300)

if(NOT PIVOTRY_SANITIZER STREQUAL thread)
  add_subdirectory(fuzz)
endif()
if(PIVOTRY_SANITIZER MATCHES fuzzer)
  return()
endif()

pivotry_add_test_program(thread_tests threads pivotry_render GTest::gtest_main)
if(PIVOTRY_SANITIZER STREQUAL thread)
  # Mesa is not instrumented. GCC 12's sanitizer cannot cope with the widest address randomisation.
  add_test(NAME ThreadSanitizer COMMAND sh -c
    "if setarch -R true; then exec setarch -R \"$0\"; else exec \"$0\"; fi" $<TARGET_FILE:thread_tests>)
  set_tests_properties(ThreadSanitizer PROPERTIES TIMEOUT 600
    ENVIRONMENT "TSAN_OPTIONS=ignore_noninstrumented_modules=1:halt_on_error=1")
  return()
endif()
gtest_discover_tests(thread_tests ${discovery})

pivotry_add_test_program(engine_tests engine GTest::gtest_main)
pivotry_precompile(engine_tests <gtest/gtest.h>)
gtest_discover_tests(engine_tests ${discovery})

pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pivotry_add_test_program(render_tests render pivotry_render PkgConfig::stb GTest::gtest_main)
gtest_discover_tests(render_tests ${discovery})

pivotry_add_test_program(accuracy accuracy)
pivotry_add_test_program(record_format record_format)

file(GLOB benchmark_sources CONFIGURE_DEPENDS benchmarks/*.cpp)
add_executable(benchmarks ${benchmark_sources})
target_link_libraries(benchmarks PRIVATE test_support pivotry_render benchmark::benchmark_main)

if(PIVOTRY_PYTHON)
  file(GLOB python_tests CONFIGURE_DEPENDS python/test_*.py)
  foreach(file ${python_tests})
    cmake_path(GET file STEM name)
    add_test(NAME Python.${name} COMMAND Python::Interpreter -B -m pytest --quiet ${file})
    set_tests_properties(Python.${name} PROPERTIES TIMEOUT 300
      ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/python;MPLBACKEND=agg")
  endforeach()
endif()

if(PIVOTRY_STUDIO)
  pivotry_add_test_program(app_tests app GTest::gtest_main)
  target_compile_definitions(app_tests PRIVATE PIVOTRY_PROGRAM="$<TARGET_FILE:pivotry>")
  add_dependencies(app_tests pivotry)
  gtest_discover_tests(app_tests ${discovery})

  add_test(NAME Manual
    COMMAND Python::Interpreter -B -m pytest --quiet ${CMAKE_CURRENT_SOURCE_DIR}/manual)
  set_tests_properties(Manual PROPERTIES TIMEOUT 300
    ENVIRONMENT "PIVOTRY_PROGRAM=$<TARGET_FILE:pivotry>;MPLBACKEND=agg")

  if(NOT PIVOTRY_SANITIZER) # Its runtime would have to be given to all that uses the libraries.
    add_test(NAME Install COMMAND Python::Interpreter -B -m pytest --quiet
      ${CMAKE_CURRENT_SOURCE_DIR}/install/test_install.py)
    set_tests_properties(Install PROPERTIES TIMEOUT 300 ENVIRONMENT PIVOTRY_BUILD=${PROJECT_BINARY_DIR})
  endif()

  find_package(Qt6 REQUIRED COMPONENTS Test)
  set(with_display ${CMAKE_CURRENT_SOURCE_DIR}/with_display 1440x900)
  pkg_check_modules(xcb REQUIRED IMPORTED_TARGET xcb)
  pivotry_add_test_program(ui_tests ui pivotry_app Qt6::Svg Qt6::Test PkgConfig::xcb)
  pivotry_precompile(ui_tests <gtest/gtest.h> <QtWidgets> <QTest>)
  set_source_files_properties(ui/studio_process.cpp PROPERTIES
    COMPILE_DEFINITIONS PIVOTRY_PROGRAM="$<TARGET_FILE:pivotry>")
  add_dependencies(ui_tests pivotry)
  # Two halves, which run side by side.
  set(long_suites "Jobs.*:RandomEdits.*:Tools.*")
  set(names Window Window.Tools)
  set(filters "-${long_suites}" "${long_suites}")
  foreach(name filter IN ZIP_LISTS names filters)
    add_test(NAME ${name} COMMAND ${with_display} $<TARGET_FILE:ui_tests> --gtest_filter=${filter})
    set_tests_properties(${name} PROPERTIES TIMEOUT 900)
  endforeach()

  pivotry_add_test_program(monkey monkey pivotry_app Qt6::Test)
  add_dependencies(monkey pivotry)
  add_test(NAME Window.Monkey
    COMMAND ${with_display} $<TARGET_FILE:monkey> 1 --actions 120 --patience 120)
  set_tests_properties(Window.Monkey PROPERTIES TIMEOUT 900)

  pivotry_add_test_program(hour_in_window benchmarks/memory pivotry_ui)
  pivotry_add_test_program(window_benchmarks benchmarks/window pivotry_ui Qt6::Test
    benchmark::benchmark)
endif()
