# The package `dltl`, in build/python. The programs' own Python imports it too.

set(package ${PROJECT_BINARY_DIR}/python/dltl)
Python3_add_library(dltl_module MODULE WITH_SOABI interruptible.cpp module.cpp trace_log.cpp)
target_link_libraries(dltl_module PRIVATE dltl_console dltl_python pybind11::headers Qt6::Core)
target_compile_definitions(dltl_module PRIVATE QT_NO_KEYWORDS DLTL_VERSION="${PROJECT_VERSION}")
set_target_properties(dltl_module PROPERTIES
    OUTPUT_NAME _native LIBRARY_OUTPUT_DIRECTORY ${package} CXX_VISIBILITY_PRESET hidden)
# Its copy of core stays apart from that of a program which embeds Python.
if(APPLE)
    target_link_options(dltl_module PRIVATE LINKER:-exported_symbol,_PyInit__native)
elseif(UNIX)
    target_link_options(dltl_module PRIVATE LINKER:--exclude-libs,ALL)
endif()
dltl_configure_target(dltl_module)
dltl_build_in_batches(dltl_module)

file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/dltl
     dltl/*.py dltl/*.pyi dltl/py.typed)
foreach(file IN LISTS files)
    configure_file(dltl/${file} ${package}/${file} COPYONLY)
endforeach()
file(CONFIGURE OUTPUT ${package}/_runtime/way-to-programs.txt CONTENT "../../bin\n")
