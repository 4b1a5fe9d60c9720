# find_package(Pivotry) gives the target Pivotry::engine.
include(${CMAKE_CURRENT_LIST_DIR}/EngineDependencies.cmake)
if(PIVOTRY_LACKS)
  set(Pivotry_FOUND FALSE)
  set(Pivotry_NOT_FOUND_MESSAGE ${PIVOTRY_LACKS})
  return()
endif()
include(${CMAKE_CURRENT_LIST_DIR}/PivotryTargets.cmake)
