pkg_check_modules(Readline REQUIRED readline)
if(WIN32)
    enable_language(RC)
endif()

function(dltl_add_program name)
    add_executable(${name} ${ARGN})
    target_include_directories(${name} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    target_compile_definitions(${name} PRIVATE DLTL_VERSION="${PROJECT_VERSION}")
    dltl_configure_target(${name})
    dltl_build_in_batches(${name})
    dltl_mark_as_cold(${name})
    if(NOT name STREQUAL dltl-workbench)
        target_compile_definitions(${name} PRIVATE QT_NO_KEYWORDS)
        target_precompile_headers(${name} REUSE_FROM dltl_core_headers)
    endif()
    if(WIN32)
        target_sources(${name} PRIVATE ${PROJECT_SOURCE_DIR}/packaging/windows/program.rc)
    endif()
endfunction()

add_library(dltl_mc STATIC
    dltl-mc/arguments.cpp dltl-mc/audit.cpp dltl-mc/audit_flags.cpp dltl-mc/console.cpp
    dltl-mc/line_editor.cpp dltl-mc/presenter.cpp dltl-mc/progress_bar.cpp)
target_include_directories(dltl_mc PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(dltl_mc PRIVATE DLTL_VERSION="${PROJECT_VERSION}" QT_NO_KEYWORDS)
target_link_libraries(dltl_mc PUBLIC dltl_editing dltl_python Qt6::Core PRIVATE ${Readline_LINK_LIBRARIES})
# Without its macros, which would keep the precompiled headers from being used.
target_include_directories(dltl_mc SYSTEM PRIVATE ${Readline_INCLUDE_DIRS})
target_precompile_headers(dltl_mc REUSE_FROM dltl_core_headers)
dltl_configure_target(dltl_mc)
dltl_build_in_batches(dltl_mc)
dltl_mark_as_cold(dltl_mc)

dltl_add_python_module(dltl_console_module _console dltl-mc/python_module.cpp)
target_link_libraries(dltl_console_module PRIVATE dltl_mc)
if(SKBUILD) # A wheel has no program.
    return()
endif()

dltl_add_program(dltl-mc dltl-mc/main.cpp)
target_link_libraries(dltl-mc PRIVATE dltl_mc dltl_embedded_python)
add_dependencies(dltl-mc dltl_console_module)

dltl_add_program(dltl-gen dltl-gen/main.cpp)
target_link_libraries(dltl-gen PRIVATE dltl_cross Qt6::Core)

dltl_add_program(dltl-cross dltl-cross/cross_check.cpp dltl-cross/main.cpp)
target_link_libraries(dltl-cross PRIVATE dltl_cross dltl_embedded_python Qt6::Core)

dltl_add_program(dltl-grind dltl-grind/main.cpp)
target_link_libraries(dltl-grind PRIVATE dltl_console Qt6::Core)

dltl_add_program(dltl-workbench WIN32 dltl-workbench/main.cpp)
target_link_libraries(dltl-workbench PRIVATE dltl_ui)

# The workbench finds its examples in ../share, as it will when it is installed.
file(GLOB_RECURSE examples CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     ${PROJECT_SOURCE_DIR}/examples/*)
foreach(file IN LISTS examples)
    configure_file(${PROJECT_SOURCE_DIR}/${file} ${PROJECT_BINARY_DIR}/share/dltl-workbench/${file}
                   COPYONLY)
endforeach()

add_custom_target(programs DEPENDS dltl-cross dltl-gen dltl-grind dltl-mc dltl-workbench)
