# Desktop integration, man pages, shell completion, and a .deb.

set(share ${CMAKE_INSTALL_DATADIR})
set(here ${CMAKE_CURRENT_LIST_DIR})
install(FILES ${here}/org.dltl.Workbench.desktop DESTINATION ${share}/applications)
install(FILES ${here}/org.dltl.Workbench.metainfo.xml DESTINATION ${share}/metainfo)
install(FILES ${here}/org.dltl.Workbench.mime.xml DESTINATION ${share}/mime/packages
        RENAME org.dltl.Workbench.xml)
install(FILES ${PROJECT_SOURCE_DIR}/resources/icons/workbench.svg
        DESTINATION ${share}/icons/hicolor/scalable/apps RENAME org.dltl.Workbench.svg)
install(FILES ${here}/copyright DESTINATION ${doc_folder})
install(FILES ${here}/completion.zsh DESTINATION ${share}/zsh/vendor-completions RENAME _dltl)

find_program(HELP2MAN help2man)
if(NOT HELP2MAN)
    message(STATUS "help2man was not found, so there will be no man pages")
endif()

# Both the completion and the man page come from the program's --help, and so stay true.
function(dltl_install_help program summary)
    install(FILES ${here}/completion.bash DESTINATION ${share}/bash-completion/completions
            RENAME ${program})
    if(NOT HELP2MAN)
        return()
    endif()
    set(page ${CMAKE_CURRENT_BINARY_DIR}/${program}.1)
    add_custom_command(OUTPUT ${page}.gz
        COMMAND ${HELP2MAN} --no-info --name ${summary} --source "DLTL Workbench ${PROJECT_VERSION}"
                --include ${here}/see-also.h2m --output ${page} $<TARGET_FILE:${program}>
        COMMAND gzip --best --no-name --force ${page}
        DEPENDS ${program} ${here}/see-also.h2m
        VERBATIM)
    add_custom_target(${program}-man ALL DEPENDS ${page}.gz)
    add_dependencies(installables ${program}-man)
    install(FILES ${page}.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endfunction()

dltl_install_help(dltl-workbench "check event logs against rules, in a window")
dltl_install_help(dltl-mc "check an event log or a process model against DLTL formulas")
dltl_install_help(dltl-gen "simulate event logs, and make random formulas")
dltl_install_help(dltl-grind "list the simpler formulas that are like a given one")
dltl_install_help(dltl-cross "compare the verdicts of DLTL checkers")

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_PACKAGE_NAME ${PROJECT_NAME})
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(DLTL_PACKAGE_CONTACT "${CPACK_PACKAGE_VENDOR} <dltl-workbench@example.invalid>"
    CACHE STRING "The maintainer that the .deb names")
set(CPACK_DEBIAN_PACKAGE_MAINTAINER ${DLTL_PACKAGE_CONTACT})
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
"A workbench for process analysts. It checks each case of an event log in XES,
CSV or .mod against rules in DLTL, explains why a case fails, and shows what
the failures share. With console programs, a C++ library and examples.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Debian asks for these two in a package that holds a library.
set(control ${CMAKE_CURRENT_BINARY_DIR}/control)
file(WRITE ${control}/triggers "activate-noawait ldconfig\n")
file(WRITE ${control}/shlibs "libdltl ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR} ${PROJECT_NAME}\n")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${control}/shlibs ${control}/triggers)
# Besides the libraries that are linked: dot, /usr/bin/python3, and Qt's plugin for X11.
set(python ${Python3_VERSION_MAJOR}.${Python3_VERSION_MINOR})
set(CPACK_DEBIAN_PACKAGE_DEPENDS "graphviz, libqt6sql6-sqlite, python3 (>= ${python}~), qt6-qpa-plugins, tzdata")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libqt6sql6-odbc, libqt6sql6-psql, python3-venv, qt6-wayland")
