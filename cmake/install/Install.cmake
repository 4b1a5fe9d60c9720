# What `cmake --install` puts where (docs/installing.md). Every link is relative, so the whole
# prefix may be moved.
include(CMakePackageConfigHelpers)

set(private_folder lib/pivotry)
set(links ${PROJECT_BINARY_DIR}/links)
file(MAKE_DIRECTORY ${links}/bin ${links}/site)

install(TARGETS pivotry_engine EXPORT PivotryTargets DESTINATION ${private_folder}
  INCLUDES DESTINATION include/pivotry)
install(DIRECTORY engine include/ DESTINATION include/pivotry FILES_MATCHING PATTERN *.h)
install(EXPORT PivotryTargets NAMESPACE Pivotry:: DESTINATION lib/cmake/Pivotry)
write_basic_package_version_file(PivotryConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/install/PivotryConfig.cmake cmake/EngineDependencies.cmake
  ${PROJECT_BINARY_DIR}/PivotryConfigVersion.cmake DESTINATION lib/cmake/Pivotry)

install(DIRECTORY assets/examples assets/samples assets/subroutines DESTINATION share/pivotry
  PATTERN __pycache__ EXCLUDE)
install(DIRECTORY docs DESTINATION share/doc/pivotry)
install(FILES README.md CONTRIBUTING.md LICENSE DESTINATION share/doc/pivotry)
file(CREATE_LINK ../../pivotry ${links}/assets SYMBOLIC)
install(FILES ${links}/assets DESTINATION share/doc/pivotry) # The manual's links lead there.
install(FILES LICENSE DESTINATION share/doc/pivotry RENAME copyright)
# What is compiled into the program brings its terms along.
foreach(package fonts-inter libcli11-dev libeigen3-dev libglm-dev libimgui-dev libstb-dev
    nlohmann-json3-dev pybind11-dev)
  install(FILES /usr/share/doc/${package}/copyright OPTIONAL
    DESTINATION share/doc/pivotry/licences RENAME ${package})
endforeach()

if(PIVOTRY_PYTHON)
  pivotry_install_python(${private_folder}/python)

  # The interpreter's own folder of packages gets links to those.
  foreach(name pivotry _pivotry.${Python_SOABI}.so _pivotry.pyi)
    file(CREATE_LINK ../../pivotry/python/${name} ${links}/site/${name} SYMBOLIC)
  endforeach()
  configure_file(cmake/install/PythonSite.cmake.in PythonSite.cmake @ONLY)
  install(SCRIPT ${PROJECT_BINARY_DIR}/PythonSite.cmake)
endif()

if(PIVOTRY_STUDIO)
  # The program looks for its Python package and its manual beside itself, as in the build folder.
  install(TARGETS pivotry DESTINATION ${private_folder})
  file(CREATE_LINK ../../share/doc/pivotry ${links}/manual SYMBOLIC)
  install(FILES ${links}/manual DESTINATION ${private_folder})
  file(CREATE_LINK ../${private_folder}/pivotry ${links}/bin/pivotry SYMBOLIC)
  install(DIRECTORY ${links}/bin DESTINATION .)

  install(FILES assets/desktop/pivotry.desktop DESTINATION share/applications)
  install(FILES assets/desktop/pivotry.xml DESTINATION share/mime/packages)
  install(FILES assets/icons/pivotry.svg DESTINATION share/icons/hicolor/scalable/apps)
  install(SCRIPT cmake/install/TellDesktop.cmake)
  include(cmake/install/Deb.cmake)
endif()
