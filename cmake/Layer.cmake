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
  target_include_directories(pivotry_${name} PUBLIC ${include_root})
endfunction()
