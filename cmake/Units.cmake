# Compiles the sources of each folder of the target as one unit. Most of a file's time goes to the
# same templates of Eigen and Qt, so this is much faster. Files with the same options of their own
# make a further unit, and one without the precompiled header stays alone: set both before the call.
#
# CMake's UNITY_BUILD would do, but it includes by whole paths, which ccache cannot share between
# checkouts. Here files are named from ROOT, as headers are.
function(pivotry_compile_in_units target root)
  if(NOT PIVOTRY_UNITY)
    return()
  endif()

  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  set(units "")
  foreach(source IN LISTS sources)
    get_property(is_alone SOURCE ${source} PROPERTY SKIP_PRECOMPILE_HEADERS)
    get_property(options SOURCE ${source} PROPERTY COMPILE_OPTIONS)
    cmake_path(IS_PREFIX CMAKE_CURRENT_BINARY_DIR ${source} is_generated)
    if(is_alone OR is_generated)
      continue()
    endif()
    cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${root} OUTPUT_VARIABLE name)
    cmake_path(GET name PARENT_PATH folder)
    string(MAKE_C_IDENTIFIER "${folder}${options}" unit)
    list(APPEND units ${unit})
    string(APPEND text_of_${unit} "#include \"${name}\"\n")
    set(options_of_${unit} ${options})
    set_property(SOURCE ${source} PROPERTY HEADER_FILE_ONLY ON)
  endforeach()

  list(REMOVE_DUPLICATES units)
  foreach(unit IN LISTS units)
    set(path ${CMAKE_CURRENT_BINARY_DIR}/units/${unit}.cpp)
    file(CONFIGURE OUTPUT ${path} CONTENT "${text_of_${unit}}")
    # GCC takes every included file for a header, in which a private type would be a mistake.
    set_property(SOURCE ${path} PROPERTY COMPILE_OPTIONS ${options_of_${unit}}
      $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
    target_sources(${target} PRIVATE ${path})
  endforeach()
endfunction()
