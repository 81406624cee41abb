# The window: its state in state/, shared widgets in widgets/, and a folder for each page.

find_package(KF6SyntaxHighlighting QUIET)
if(DLTL_REQUIRE_KSYNTAXHIGHLIGHTING AND NOT KF6SyntaxHighlighting_FOUND)
    message(FATAL_ERROR "KSyntaxHighlighting for Qt 6 is required, but was not found")
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
list(FILTER sources EXCLUDE REGEX "/editor/highlighter_")
add_library(dltl_ui STATIC ${sources})
target_include_directories(dltl_ui PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(dltl_ui PUBLIC dltl_editing Qt6::Charts Qt6::Widgets
                              PRIVATE dltl_embedded_python Qt6::Concurrent Qt6::Svg)
target_compile_definitions(dltl_ui PRIVATE DLTL_VERSION="${PROJECT_VERSION}")
dltl_configure_target(dltl_ui)
dltl_build_in_batches(dltl_ui)
set_target_properties(dltl_ui PROPERTIES AUTOMOC ON)
target_precompile_headers(dltl_ui PRIVATE <QtWidgets> <deque> <set> <span>)
# The hot loops are in core.
target_compile_options(dltl_ui PRIVATE $<$<CONFIG:Release>:-O1>)
dltl_mark_as_cold(dltl_ui)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB icons CONFIGURE_DEPENDS ${resources}/icons/*.svg)
qt_add_resources(dltl_ui icons PREFIX /dltl BASE ${resources} FILES ${icons})
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md)
qt_add_resources(dltl_ui manual PREFIX /dltl BASE ${PROJECT_SOURCE_DIR} FILES ${pages})

if(KF6SyntaxHighlighting_FOUND)
    message(STATUS "Formulas are coloured by KSyntaxHighlighting")
    target_sources(dltl_ui PRIVATE editor/highlighter_kde.cpp)
    set_source_files_properties(editor/highlighter_kde.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    target_link_libraries(dltl_ui PRIVATE KF6::SyntaxHighlighting)
    qt_add_resources(dltl_ui syntax PREFIX /org.kde.syntax-highlighting/syntax-addons
                     BASE ${resources}/syntax FILES ${resources}/syntax/dltl.xml)
else()
    message(STATUS "KSyntaxHighlighting was not found, so formulas are coloured by the lexer")
    target_sources(dltl_ui PRIVATE editor/highlighter_lexer.cpp)
endif()
