find_package(PkgConfig REQUIRED)
pkg_check_modules(Readline REQUIRED IMPORTED_TARGET readline)

add_executable(dltl-mc
    dltl-mc/arguments.cpp dltl-mc/console.cpp dltl-mc/line_editor.cpp dltl-mc/main.cpp
    dltl-mc/presenter.cpp dltl-mc/progress_bar.cpp)
target_link_libraries(dltl-mc PRIVATE dltl_session Qt6::Core PkgConfig::Readline)
target_compile_definitions(dltl-mc PRIVATE DLTL_VERSION="${PROJECT_VERSION}")
dltl_configure_target(dltl-mc)

add_custom_target(programs DEPENDS dltl-mc)
