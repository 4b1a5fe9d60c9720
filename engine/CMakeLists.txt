find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)
find_path(AMD_INCLUDE_DIR amd.h PATH_SUFFIXES suitesparse REQUIRED)
find_library(AMD_LIBRARY amd REQUIRED)
find_library(ASSIMP_LIBRARY assimp REQUIRED)
find_library(PUGIXML_LIBRARY pugixml REQUIRED)

pivotry_add_layer(engine)
pivotry_precompile(pivotry_engine)
# Vectors of three and six numbers are fastest one number at a time: a pair cannot be read back from
# two stores that are still under way. Large matrices keep their vector instructions.
target_compile_definitions(pivotry_engine
  PUBLIC EIGEN_MAX_STATIC_ALIGN_BYTES=0 EIGEN_UNALIGNED_VECTORIZE=0)
# Eigen allocates as the instruction set needs, and both sides of a call must do so alike.
if(PIVOTRY_NATIVE)
  target_compile_options(pivotry_engine PUBLIC -march=native)
else()
  target_compile_definitions(pivotry_engine PUBLIC EIGEN_MAX_ALIGN_BYTES=64)
endif()
# GCC would load a whole block before the branch on the other's size, and spill it to the stack.
# A precompiled header would undo the option.
set_source_files_properties(sparse/block_ldlt.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON
  COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-fno-code-hoisting>)
set_source_files_properties(core/version.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON
  COMPILE_DEFINITIONS PIVOTRY_VERSION="${PROJECT_VERSION}")
pivotry_compile_in_units(pivotry_engine ${PROJECT_SOURCE_DIR})
target_include_directories(pivotry_engine SYSTEM PRIVATE ${AMD_INCLUDE_DIR})
target_link_libraries(pivotry_engine
  PUBLIC Eigen3::Eigen fmt::fmt Threads::Threads
  PRIVATE nlohmann_json::nlohmann_json ${AMD_LIBRARY} ${ASSIMP_LIBRARY} ${PUGIXML_LIBRARY}
    ${CMAKE_DL_LIBS})

file(GLOB octave_files CONFIGURE_DEPENDS subroutines/octave/*.m)
pivotry_embed(pivotry_engine embeddedOctaveFile ${octave_files})

# For users' subroutines. The layers' include roots are folders beside these, and do not see them.
file(GLOB user_headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/*.h)
foreach(header IN LISTS user_headers)
  configure_file(${header} ${PROJECT_BINARY_DIR}/include/ COPYONLY)
endforeach()
