# Makes the library pivotry_NAME from every source file under the current folder.
#
# Its include path holds nothing but a link to that folder, so a file sees only the layers that
# its own layer links to, and an include in the wrong direction does not compile.
function(pivotry_add_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(pivotry_${name} STATIC ${sources})

  set(include_root ${PROJECT_BINARY_DIR}/include/${name})
  file(MAKE_DIRECTORY ${include_root})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${include_root}/${name} SYMBOLIC)
  target_include_directories(pivotry_${name} PUBLIC $<BUILD_INTERFACE:${include_root}>)
endfunction()

# Parses the standard library, Eigen and the given libraries' headers once for a whole target.
# Sources must still include what they use, since clang-tidy reads them without this.
function(pivotry_precompile target)
  target_precompile_headers(${target} PRIVATE
    <algorithm> <filesystem> <functional> <future> <map> <memory> <set> <variant> <vector>
    <Eigen/Core> <Eigen/Geometry> <fmt/core.h> ${ARGN})
endfunction()
