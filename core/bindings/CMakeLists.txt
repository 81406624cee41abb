# The package `dltl`, in build/python. The programs' own Python imports it too.

set(package ${PROJECT_BINARY_DIR}/python/dltl)
dltl_add_python_module(dltl_module _native
    check.cpp faults.cpp frames.cpp interruptible.cpp module.cpp native_log.cpp native_session.cpp
    result_frames.cpp trace_log.cpp)
target_link_libraries(dltl_module PRIVATE dltl_console Qt6::Sql)

file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/dltl
     dltl/*.py dltl/*.pyi dltl/py.typed)
foreach(file IN LISTS files)
    configure_file(dltl/${file} ${package}/${file} COPYONLY)
endforeach()
