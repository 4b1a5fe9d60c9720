# Finds what the engine links to: for its own build, and for projects that use the installed one.
# Sets PIVOTRY_LACKS to a message for the user if anything is missing.

find_package(Eigen3 3.4 QUIET NO_MODULE)
find_package(fmt QUIET)
find_package(Threads QUIET)

set(pivotry_packages "")
if(NOT Eigen3_FOUND)
  list(APPEND pivotry_packages libeigen3-dev)
endif()
if(NOT fmt_FOUND)
  list(APPEND pivotry_packages libfmt-dev)
endif()

# Makes the target Pivotry::NAME. These libraries have no CMake package, or one that asks for more.
function(pivotry_find_library name header debian_package)
  find_path(PIVOTRY_${name}_INCLUDE_DIR ${header} PATH_SUFFIXES suitesparse)
  find_library(PIVOTRY_${name}_LIBRARY ${name})
  if(NOT PIVOTRY_${name}_INCLUDE_DIR OR NOT PIVOTRY_${name}_LIBRARY)
    set(pivotry_packages ${pivotry_packages} ${debian_package} PARENT_SCOPE)
  elseif(NOT TARGET Pivotry::${name})
    add_library(Pivotry::${name} UNKNOWN IMPORTED)
    set_target_properties(Pivotry::${name} PROPERTIES IMPORTED_LOCATION ${PIVOTRY_${name}_LIBRARY}
      INTERFACE_INCLUDE_DIRECTORIES ${PIVOTRY_${name}_INCLUDE_DIR})
  endif()
endfunction()

pivotry_find_library(amd amd.h libsuitesparse-dev)
pivotry_find_library(assimp assimp/scene.h libassimp-dev)
pivotry_find_library(pugixml pugixml.hpp libpugixml-dev)

# Only the engine's own sources include this one.
if(PROJECT_NAME STREQUAL Pivotry)
  find_package(nlohmann_json QUIET)
  if(NOT nlohmann_json_FOUND)
    list(APPEND pivotry_packages nlohmann-json3-dev)
  endif()
endif()

set(PIVOTRY_LACKS "")
if(pivotry_packages)
  list(JOIN pivotry_packages " " pivotry_packages)
  set(PIVOTRY_LACKS "Pivotry's engine needs libraries that were not found. On Debian or Ubuntu:
  sudo apt install ${pivotry_packages}\n")
endif()
