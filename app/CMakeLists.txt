find_package(CLI11 REQUIRED)

pivotry_add_layer(app)
pivotry_compile_in_units(pivotry_app ${PROJECT_SOURCE_DIR})
pivotry_precompile(pivotry_app)
target_link_libraries(pivotry_app PUBLIC pivotry_ui
  PRIVATE pivotry_python Python::Python CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(pivotry_app PRIVATE PIVOTRY_PYTHON_PROGRAM="${Python_EXECUTABLE}")
target_compile_options(pivotry_app PRIVATE $<$<CONFIG:Release>:-O1>)

add_executable(pivotry main.cpp)
target_link_libraries(pivotry PRIVATE pivotry_app)
add_dependencies(pivotry python_package)

# Help > Manual reads it beside the program.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/manual)
foreach(name README.md CONTRIBUTING.md assets docs)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${name} ${PROJECT_BINARY_DIR}/manual/${name} SYMBOLIC)
endforeach()
