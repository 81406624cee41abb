# The CMake package `dltl`. The library is shared and holds its part of core, so that a program
# which uses it needs the headers of nothing else.

include(CMakePackageConfigHelpers)

add_library(dltl_shared SHARED $<TARGET_OBJECTS:dltl_api>)
target_link_libraries(dltl_shared PRIVATE dltl_analysis Qt6::Core)
target_include_directories(dltl_shared INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_features(dltl_shared INTERFACE cxx_std_20)
# Programs keep compiling against later releases; a binary needs its own minor version.
set_target_properties(dltl_shared PROPERTIES
    OUTPUT_NAME dltl EXPORT_NAME dltl LINKER_LANGUAGE CXX
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    target_link_options(dltl_shared PRIVATE LINKER:--exclude-libs,ALL)
endif()
dltl_configure_target(dltl_shared)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/dltl)
install(TARGETS dltl_shared EXPORT dltl
        LIBRARY COMPONENT library ARCHIVE COMPONENT library RUNTIME COMPONENT library)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/core/api/dltl TYPE INCLUDE COMPONENT library)
install(EXPORT dltl FILE dltl-config.cmake NAMESPACE dltl:: DESTINATION ${package_folder}
        COMPONENT library)
write_basic_package_version_file(dltl-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/dltl-config-version.cmake DESTINATION ${package_folder}
        COMPONENT library)
