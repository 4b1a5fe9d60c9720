find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)
find_path(AMD_INCLUDE_DIR amd.h PATH_SUFFIXES suitesparse REQUIRED)
find_library(AMD_LIBRARY amd REQUIRED)

pivotry_add_layer(engine)
target_include_directories(pivotry_engine SYSTEM PRIVATE ${AMD_INCLUDE_DIR})
target_link_libraries(pivotry_engine
  PUBLIC Eigen3::Eigen fmt::fmt Threads::Threads
  PRIVATE nlohmann_json::nlohmann_json ${AMD_LIBRARY})
