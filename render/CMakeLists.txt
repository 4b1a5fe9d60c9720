find_package(glm REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(RENDER_LIBRARIES REQUIRED IMPORTED_TARGET epoxy imgui libpng stb zlib)
find_file(PIVOTRY_FONT Inter-Medium.otf PATHS /usr/share/fonts/opentype/inter REQUIRED)

pivotry_add_layer(render)
pivotry_compile_in_units(pivotry_render ${PROJECT_SOURCE_DIR})
pivotry_precompile(pivotry_render)
target_link_libraries(pivotry_render
  PUBLIC pivotry_engine glm::glm
  PRIVATE PkgConfig::RENDER_LIBRARIES ${CMAKE_DL_LIBS})
target_compile_definitions(pivotry_render PRIVATE EGL_NO_X11)

file(GLOB shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*)
pivotry_embed(pivotry_render embeddedFile ${shaders} ${PIVOTRY_FONT})
