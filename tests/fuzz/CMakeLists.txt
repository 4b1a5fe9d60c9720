find_package(PNG REQUIRED)
add_library(fuzz_targets STATIC mutator.cpp png_bytes.cpp seeds.cpp targets.cpp)
target_compile_options(fuzz_targets PRIVATE -O1)
target_compile_definitions(fuzz_targets PRIVATE PIVOTRY_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_include_directories(fuzz_targets PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(fuzz_targets PUBLIC pivotry_engine PNG::PNG)

# Only a build for libFuzzer can link it. The others list it for clang-tidy.
add_executable(fuzzer EXCLUDE_FROM_ALL fuzzer.cpp)
target_link_libraries(fuzzer PRIVATE fuzz_targets)

if(PIVOTRY_SANITIZER MATCHES fuzzer)
  set(left_out ${CMAKE_CURRENT_SOURCE_DIR}/not_instrumented.txt)
  target_compile_options(pivotry_engine PUBLIC -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS
    -fsanitize-ignorelist=${left_out} -fsanitize-coverage-ignorelist=${left_out})
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)

  # Of the render layer, only this is needed.
  find_package(glm REQUIRED)
  target_sources(fuzz_targets PRIVATE ${PROJECT_SOURCE_DIR}/render/export/png_file.cpp)
  target_include_directories(fuzz_targets PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(fuzz_targets PRIVATE glm::glm)
else()
  target_link_libraries(fuzz_targets PUBLIC pivotry_render)
  file(GLOB test_sources CONFIGURE_DEPENDS *_test.cpp)
  add_executable(input_tests ${test_sources})
  pivotry_compile_in_units(input_tests ${PROJECT_SOURCE_DIR}/tests)
  target_compile_options(input_tests PRIVATE -O1)
  target_link_libraries(input_tests PRIVATE fuzz_targets test_support GTest::gtest_main)
  gtest_discover_tests(input_tests ${discovery})
endif()
