# One library per folder. Each uses only the layers that it lists.

dltl_add_precompiled_headers(dltl_core_headers LINKS Qt6::Core DEFINES QT_NO_KEYWORDS
                             HEADERS <QFileInfo> <QJsonArray> <QJsonObject> <QRegularExpression>)

dltl_add_layer(base)
target_link_libraries(dltl_base PRIVATE ZLIB::ZLIB FastFloat::fast_float PUBLIC Threads::Threads)
target_compile_definitions(dltl_base PRIVATE ZLIB_CONST)
foreach(part data private python)
    dltl_installed_way(to_${part} "${program_folder}" "${${part}_folder}")
endforeach()
set_source_files_properties(base/installation.cpp PROPERTIES COMPILE_DEFINITIONS
    "DLTL_TO_DATA=\"${to_data}\";DLTL_TO_PRIVATE=\"${to_private}\";DLTL_TO_PYTHON=\"${to_python}\"")

dltl_add_layer(calendar USES base)

dltl_add_layer(table USES base calendar)
target_link_libraries(dltl_table PRIVATE EXPAT::EXPAT PkgConfig::Zip Qt6::Sql)

dltl_add_layer(log USES base calendar table)
target_link_libraries(dltl_log PRIVATE EXPAT::EXPAT Qt6::Sql simdjson::simdjson)

dltl_add_layer(formula USES base)

dltl_add_layer(expr USES base calendar table log formula)

dltl_add_layer(engine USES base calendar table log formula expr)

dltl_add_layer(rules USES base calendar table log formula expr)

dltl_add_layer(graph USES base table log expr)
target_link_libraries(dltl_graph PRIVATE EXPAT::EXPAT PkgConfig::Raptor)

dltl_add_layer(model USES base table log formula expr engine)
# For <dltl/state_space.h>, which has no code behind it.
target_include_directories(dltl_model PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/api>)

# It is linked into programs, which bring the interpreter, and into the module, which finds it there.
dltl_add_layer(python OWN_FLAGS USES base table log expr graph)
target_link_libraries(dltl_python PRIVATE pybind11::headers Python3::Module)
set(python ${Python3_EXECUTABLE})
if(SKBUILD) # pip may reuse the wheel in another environment than the one that built it.
    file(REAL_PATH ${python} python)
endif()
target_compile_definitions(dltl_python PRIVATE DLTL_PYTHON_EXECUTABLE="${python}")
set_target_properties(dltl_python PROPERTIES CXX_VISIBILITY_PRESET hidden)

if(NOT SKBUILD)
    add_library(dltl_embedded_python INTERFACE)
    target_link_libraries(dltl_embedded_python INTERFACE dltl_python Python3::Python)
    add_dependencies(dltl_embedded_python dltl_module)
endif()

dltl_add_layer(analysis USES base calendar table log formula expr engine rules model)
dltl_add_layer(insight USES base calendar table log formula expr engine rules graph analysis)
dltl_add_layer(findings USES base calendar table log formula expr engine rules analysis insight)
target_link_libraries(dltl_findings PRIVATE Qt6::Sql PkgConfig::Xlsx)
dltl_add_layer(discovery USES base calendar table log formula expr engine rules analysis insight findings)
dltl_add_layer(workspace USES base calendar table log formula expr rules graph model analysis)
dltl_add_layer(report USES base calendar table log formula rules graph model analysis insight findings discovery)
dltl_add_layer(views USES base calendar table log formula rules graph model analysis insight findings discovery workspace report)
dltl_add_layer(console USES base calendar table log formula expr rules graph model analysis insight findings discovery workspace report)
dltl_add_layer(editing USES base calendar table log formula expr rules graph analysis insight workspace report views console)

dltl_add_layer(cross USES base table log formula expr rules analysis insight graph model python workspace console)
# dltl-gen uses only these, and would need Python if they shared a batch with the rest.
set_source_files_properties(cross/random_conditions.cpp cross/random_formulas.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# The stable interface, for programs outside this tree.
dltl_add_layer(api USES base table log rules model analysis)
target_include_directories(dltl_api PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/api>)
target_compile_features(dltl_api PUBLIC cxx_std_20)
add_library(dltl::dltl ALIAS dltl_api)

foreach(layer api console cross editing findings python report views workspace)
    dltl_mark_as_cold(dltl_${layer})
endforeach()

add_subdirectory(bindings)
