# The Debian package that `cpack` makes.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME pivotry)
set(CPACK_PACKAGE_CONTACT "The Pivotry authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY ${PROJECT_DESCRIPTION})
set(CPACK_PACKAGE_DESCRIPTION
"Draw a mechanism, watch it move with every load drawn as an arrow, plot the
results and export the picture. The package holds the program with its
examples and manual, the Python module, and the engine as a C++ library.")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
# With DESTDIR set, the install scripts leave caches and bytecode to the machine that installs.
set(CPACK_SET_DESTDIR ON)
set(CPACK_INSTALL_PREFIX /usr)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
if(PIVOTRY_NATIVE)
  # It may not start on another processor, so its name says so.
  set(CPACK_DEBIAN_PACKAGE_VERSION ${PROJECT_VERSION}+native)
endif()

# Linked libraries are found by dpkg-shlibdeps. These are loaded or started while the program runs.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
math(EXPR next_python "${Python_VERSION_MINOR} + 1")
string(JOIN ", " CPACK_DEBIAN_PACKAGE_DEPENDS
  "python3 (>= 3.${Python_VERSION_MINOR}~)" "python3 (<< 3.${next_python})" python3-numpy
  libegl1 libgl1 libopengl0 libgl1-mesa-dri qt6-qpa-plugins)
string(JOIN ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS
  ffmpeg python3-matplotlib python3-scipy qt6-wayland shared-mime-info)
string(JOIN ", " CPACK_DEBIAN_PACKAGE_SUGGESTS
  octave libassimp-dev libeigen3-dev libfmt-dev libpugixml-dev libsuitesparse-dev)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA
  ${CMAKE_CURRENT_LIST_DIR}/deb/postinst ${CMAKE_CURRENT_LIST_DIR}/deb/prerm)
include(CPack)
