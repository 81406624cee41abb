# What is installed, and the packages that hold it. The component `library` is the CMake package,
# and `programs` is all the rest.

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME programs)

install(TARGETS dltl_module dltl_console_module DESTINATION "${python_folder}/dltl")
install(DIRECTORY ${PROJECT_SOURCE_DIR}/core/bindings/dltl DESTINATION "${python_folder}"
        PATTERN __pycache__ EXCLUDE)
if(SKBUILD)
    if(CMAKE_SYSTEM_NAME STREQUAL "Linux") # Reviews are kept with it.
        install(FILES ${QT6_INSTALL_PREFIX}/${QT6_INSTALL_PLUGINS}/sqldrivers/libqsqlite.so
                DESTINATION dltl/plugins/sqldrivers)
    endif()
    return()
endif()

install(TARGETS dltl-cross dltl-gen dltl-grind dltl-mc dltl-workbench DESTINATION "${program_folder}")
install(DIRECTORY ${PROJECT_SOURCE_DIR}/examples DESTINATION "${data_folder}" USE_SOURCE_PERMISSIONS
        REGEX "/__pycache__$|\\.(res|norm|forms)$|_trace_lengths\\.csv$" EXCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/README.md DESTINATION "${doc_folder}")
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION "${doc_folder}")

include(cmake/library.cmake)
add_custom_target(installables DEPENDS programs dltl_shared)

set(CPACK_PACKAGE_NAME "DLTL Workbench")
set(CPACK_PACKAGE_VENDOR "The DLTL Workbench developers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "check event logs against rules in temporal logic")
set(CPACK_PACKAGE_FILE_NAME
    ${PROJECT_NAME}-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_VERBATIM_VARIABLES ON)

if(DLTL_BUNDLE)
    include(cmake/bundle.cmake)
    set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};${PROJECT_NAME};programs;/")
endif()
if(WIN32)
    include(windows/package.cmake)
elseif(APPLE)
    include(macos/package.cmake)
else()
    include(linux/package.cmake)
endif()
include(CPack)
