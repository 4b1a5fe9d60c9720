pivotry_add_layer(ui)
pivotry_compile_in_units(pivotry_ui ${PROJECT_SOURCE_DIR})
set_target_properties(pivotry_ui PROPERTIES AUTOMOC ON)
target_link_libraries(pivotry_ui PUBLIC pivotry_render Qt6::Widgets PRIVATE Qt6::Svg)
target_compile_definitions(pivotry_ui PUBLIC QT_NO_KEYWORDS)

# Panels spend their time in Qt, so their own code is compiled quickly and small.
target_compile_options(pivotry_ui PRIVATE $<$<CONFIG:Release>:-O1>)

pivotry_precompile(pivotry_ui <QtWidgets>)

set(assets ${PROJECT_SOURCE_DIR}/assets)
file(GLOB asset_files CONFIGURE_DEPENDS ${assets}/examples/* ${assets}/icons/*
  ${assets}/thumbnails/* ${assets}/*.qss)
qt_add_resources(pivotry_ui assets BASE ${assets} PREFIX / FILES ${asset_files})
