pivotry_add_layer(engine)
set_target_properties(pivotry_engine PROPERTIES EXPORT_NAME engine)
target_compile_features(pivotry_engine PUBLIC cxx_std_20)
pivotry_precompile(pivotry_engine)
# Vectors of three and six numbers are fastest one number at a time: a pair cannot be read back from
# two stores that are still under way. Large matrices keep their vector instructions.
target_compile_definitions(pivotry_engine
  PUBLIC EIGEN_MAX_STATIC_ALIGN_BYTES=0 EIGEN_UNALIGNED_VECTORIZE=0)
# Eigen allocates as the instruction set needs, and both sides of a call must do so alike.
if(PIVOTRY_NATIVE)
  target_compile_options(pivotry_engine PUBLIC -march=native)
  # GCC 12 gets shuffles of eight doubles wrong, such as {1, 1, 2, 4, 4, 4, 7, 7}, which its
  # vectorizer makes for a product of rotations. A Pack still has eight lanes, and shuffles none.
  if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
    target_compile_options(pivotry_engine PUBLIC -mprefer-vector-width=256)
  endif()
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
target_link_libraries(pivotry_engine
  PRIVATE Pivotry::amd Pivotry::assimp Pivotry::pugixml ${CMAKE_DL_LIBS}
    $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
  PUBLIC Eigen3::Eigen fmt::fmt Threads::Threads)

file(GLOB octave_files CONFIGURE_DEPENDS subroutines/octave/*.m)
pivotry_embed(pivotry_engine embeddedOctaveFile ${octave_files})

# For users' subroutines. The layers' include roots are folders beside these, and do not see them.
file(GLOB user_headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/*.h)
foreach(header IN LISTS user_headers)
  configure_file(${header} ${PROJECT_BINARY_DIR}/include/ COPYONLY)
endforeach()
