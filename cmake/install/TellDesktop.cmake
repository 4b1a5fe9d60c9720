# Runs on installing. File managers learn of the file type only from these caches, which a package
# manager brings up to date by itself.
if(DEFINED ENV{DESTDIR})
  return()
endif()
find_program(update_mime update-mime-database)
find_program(update_desktop update-desktop-database)
if(update_mime)
  # It complains of a prefix that the desktop does not search.
  execute_process(COMMAND ${update_mime} "${CMAKE_INSTALL_PREFIX}/share/mime" ERROR_QUIET)
endif()
if(update_desktop)
  execute_process(COMMAND ${update_desktop} "${CMAKE_INSTALL_PREFIX}/share/applications")
endif()
