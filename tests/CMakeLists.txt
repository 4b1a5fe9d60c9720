find_package(GTest REQUIRED)
find_package(benchmark REQUIRED)
include(GoogleTest)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_support PRIVATE PIVOTRY_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC pivotry_engine GTest::gmock)

# Makes the program NAME from the sources under FOLDER. The tests' own code need not be fast.
function(pivotry_add_tests name folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${name} ${sources})
  target_compile_options(${name} PRIVATE -O1)
  target_link_libraries(${name} PRIVATE test_support ${ARGN})
endfunction()

pivotry_add_tests(engine_tests engine GTest::gtest_main)
gtest_discover_tests(engine_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300)

file(GLOB benchmark_sources CONFIGURE_DEPENDS benchmarks/*.cpp)
add_executable(benchmarks ${benchmark_sources})
target_link_libraries(benchmarks PRIVATE test_support benchmark::benchmark_main)
