cmake_minimum_required(VERSION 3.25)
project(Pivotry VERSION 0.1.0 DESCRIPTION "Desktop studio for multibody dynamics" LANGUAGES CXX)

option(PIVOTRY_STUDIO "Build the window and the pivotry program (needs Qt)" ON)
option(PIVOTRY_PYTHON "Build the Python package (the program needs it)" ON)
option(PIVOTRY_TESTS "Build the tests and benchmarks" OFF)
option(PIVOTRY_NATIVE "Use every instruction that this machine has" OFF)
option(PIVOTRY_UNITY "Compile each folder as one unit" ON)
set(PIVOTRY_SANITIZER "" CACHE STRING "A value for -fsanitize, such as thread")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

# Our own assertions stay on in every build. Eigen's are too slow for that.
string(REPLACE "-DNDEBUG" "-DEIGEN_NO_DEBUG" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

# Designated initializers leave out the members that keep their defaults.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -fno-math-errno)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # GCC 12 sees overlaps and overflows in plain string concatenation, and warns of its own header
  # for AVX-512.
  add_compile_options(-Wno-restrict -Wno-stringop-overflow -Wno-maybe-uninitialized
    $<$<BOOL:${PIVOTRY_SANITIZER}>:-Wno-uninitialized>)
endif()
include(cmake/Sanitizers.cmake)

include(cmake/Embed.cmake)
include(cmake/Layer.cmake)
include(cmake/Units.cmake)

include(cmake/EngineDependencies.cmake)
if(PIVOTRY_LACKS)
  message(FATAL_ERROR ${PIVOTRY_LACKS})
endif()
if(PIVOTRY_STUDIO AND NOT PIVOTRY_PYTHON)
  message(FATAL_ERROR "The program needs Python. Set PIVOTRY_STUDIO=OFF too, for the engine alone.")
endif()

add_subdirectory(engine)
if(PIVOTRY_STUDIO OR PIVOTRY_TESTS)
  add_subdirectory(render)
endif()
if(PIVOTRY_PYTHON)
  # The interpreter on PATH may be another one, without NumPy.
  find_program(Python_EXECUTABLE python3 PATHS /usr/bin NO_DEFAULT_PATH)
  if(PIVOTRY_STUDIO)
    set(embedding Development.Embed)
  endif()
  find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module ${embedding})
  add_subdirectory(python)
endif()
if(PIVOTRY_STUDIO)
  find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Svg)
  add_subdirectory(ui)
  add_subdirectory(app)
endif()
if(PIVOTRY_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(SKBUILD)
  pivotry_install_python(.) # pip's build (pyproject.toml) wants only this.
else()
  include(cmake/install/Install.cmake)
endif()
