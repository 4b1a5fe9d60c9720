find_package(pybind11 2.10 REQUIRED CONFIG)

# One set of objects serves the importable module and the program's own interpreter.
pivotry_add_layer(python)
target_link_libraries(pivotry_python PUBLIC pivotry_engine pybind11::headers Python::Module)
# These only convert arguments, so they are compiled quickly and small.
file(GLOB binding_sources CONFIGURE_DEPENDS bindings/bind_*.cpp)
set_source_files_properties(${binding_sources} PROPERTIES COMPILE_OPTIONS -O1)
pivotry_compile_in_units(pivotry_python ${PROJECT_SOURCE_DIR})

set(package_root ${PROJECT_BINARY_DIR}/python)
Python_add_library(_pivotry MODULE WITH_SOABI main.cpp)
target_link_libraries(_pivotry PRIVATE pivotry_python)
set_target_properties(_pivotry PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package_root})

if(NOT SKBUILD)
  # The package beside the module is a link to the sources.
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/pivotry ${package_root}/pivotry SYMBOLIC)
  # Where Python may not write its bytecode itself, compiling would double the start-up of a script.
  add_custom_target(python_package ALL DEPENDS _pivotry
    COMMAND ${Python_EXECUTABLE} -m compileall -q ${package_root}/pivotry/)
endif()

function(pivotry_install_python folder)
  set(sources ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  install(TARGETS _pivotry DESTINATION ${folder})
  install(FILES ${sources}/_pivotry.pyi DESTINATION ${folder})
  install(DIRECTORY ${sources}/pivotry DESTINATION ${folder} PATTERN __pycache__ EXCLUDE)
endfunction()
