find_package(Qt6 REQUIRED COMPONENTS Test)

add_library(dltl_test_support STATIC
    support/fixtures.cpp support/log_dump.cpp support/random_formulas.cpp support/run_console.cpp)
target_include_directories(dltl_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(dltl_test_support PUBLIC dltl::dltl dltl_session Qt6::Test)
target_compile_definitions(dltl_test_support PRIVATE
    DLTL_SOURCE_DIR="${PROJECT_SOURCE_DIR}" DLTL_MC="$<TARGET_FILE:dltl-mc>"
    DLTL_PYTHON_EXECUTABLE="${Python3_EXECUTABLE}")
add_dependencies(dltl_test_support dltl-cross dltl-gen dltl-grind dltl-mc)
dltl_configure_target(dltl_test_support)

# dltl_add_test(folder/name) builds folder/tst_name.cpp. Declare the test class first and define its
# slots below: moc loses its way in raw strings and digit separators, and would drop slots silently.
function(dltl_add_test path)
    cmake_path(GET path PARENT_PATH folder)
    cmake_path(GET path FILENAME name)
    add_executable(tst_${name} ${folder}/tst_${name}.cpp)
    set_target_properties(tst_${name} PROPERTIES
        AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(tst_${name} PRIVATE dltl_test_support ${ARGN})
    dltl_configure_target(tst_${name})
    if(NOT DLTL_SANITIZE)
        target_compile_options(tst_${name} PRIVATE -O0) # Test code is not hot, and builds faster.
    endif()
    if(DLTL_SANITIZE)
        # The sanitizer's padding makes input at the nesting limit outgrow the usual stack.
        set(launcher sh -c "ulimit -s 65536 && exec \"$0\"")
    endif()
    add_test(NAME ${path} COMMAND ${launcher} $<TARGET_FILE:tst_${name}>)
    set_tests_properties(${path} PROPERTIES SKIP_REGULAR_EXPRESSION " 0 failed, [1-9][0-9]* skipped")
endfunction()

dltl_add_test(base/base)
dltl_add_test(log/mod_reader ZLIB::ZLIB)
dltl_add_test(log/dates)
dltl_add_test(log/csv_reader)
dltl_add_test(log/xes_reader)
dltl_add_test(log/export)
dltl_add_test(log/real_logs)
dltl_add_test(formula/parser)
dltl_add_test(formula/mutations)
dltl_add_test(expr/expressions)
dltl_add_test(engine/against_naive)
dltl_add_test(engine/work_done)
dltl_add_test(engine/parts)
dltl_add_test(rules/templates)
dltl_add_test(rules/declare_files)
dltl_add_test(insight/proofs)
dltl_add_test(insight/findings)
dltl_add_test(graph/rdf_files)
dltl_add_test(graph/queries dltl_report)
dltl_add_test(model/generator)
dltl_add_test(model/search)
dltl_add_test(model/process_map)
dltl_add_test(model/nets)
add_executable(own_state_space ${PROJECT_SOURCE_DIR}/examples/own-state-space/warehouse.cpp)
set_target_properties(own_state_space PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(own_state_space PRIVATE dltl::dltl)
dltl_configure_target(own_state_space)
add_dependencies(tst_nets own_state_space)
dltl_add_test(session/session)
dltl_add_test(session/typing)
dltl_add_test(session/workspace)
dltl_add_test(report/report dltl_report)
dltl_add_test(report/html_report dltl_report)
dltl_add_test(api/library)
dltl_add_test(python/supplier dltl_embedded_python)
dltl_add_test(python/against_cpython dltl_embedded_python)
target_sources(tst_against_cpython PRIVATE python/random_expressions.cpp)
dltl_add_test(console/cases)
dltl_add_test(console/command_line)
dltl_add_test(console/reference)
if(UNIX)
    dltl_add_test(console/terminal)
    dltl_add_test(cross/cross dltl_cross dltl_embedded_python)
endif()
dltl_add_test(stress/threads dltl_cross dltl_embedded_python)

add_library(dltl_fuzz_targets STATIC fuzz/entry.cpp fuzz/targets.cpp)
target_include_directories(dltl_fuzz_targets PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(dltl_fuzz_targets PRIVATE dltl_graph dltl_model dltl_rules Qt6::Core)
dltl_configure_target(dltl_fuzz_targets)
dltl_add_test(fuzz/fuzz_samples dltl_fuzz_targets)
if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
    add_executable(fuzz fuzz/entry.cpp)
    target_link_libraries(fuzz PRIVATE dltl_fuzz_targets -fsanitize=fuzzer)
    dltl_configure_target(fuzz)
endif()

# dltl_add_python_test(folder/name script arguments...)
function(dltl_add_python_test name script)
    add_test(NAME ${name}
             COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${ARGN})
    set_tests_properties(${name} PROPERTIES
        ENVIRONMENT "DLTL_MC=$<TARGET_FILE:dltl-mc>;DLTL_CMAKE=${CMAKE_COMMAND}")
endfunction()

dltl_add_python_test(python/module python/test_module.py)
set(environment PYTHONPATH=${PROJECT_BINARY_DIR}/python)
if(DLTL_SANITIZE)
    # Python itself is not built with the sanitizer, which must be loaded first, and then finds the
    # C++ runtime only if that is loaded too.
    execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libasan.so
                    OUTPUT_VARIABLE sanitizer OUTPUT_STRIP_TRAILING_WHITESPACE)
    list(APPEND environment LD_PRELOAD=${sanitizer}:libstdc++.so.6 ASAN_OPTIONS=detect_leaks=0)
endif()
set_tests_properties(python/module PROPERTIES ENVIRONMENT "${environment}")

# packaging/quickstart installs the peer there.
dltl_add_python_test(graph/against_pyoxigraph graph/test_against_pyoxigraph.py)
set_property(TEST graph/against_pyoxigraph APPEND PROPERTY
             ENVIRONMENT PYTHONPATH=${PROJECT_SOURCE_DIR}/build/test-packages)

dltl_add_python_test(cross/against_naive cross/soak.py naive 500)

# The sanitizer's own memory would pass the cap, and other programs could not load its libraries.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT DLTL_SANITIZE)
    dltl_add_python_test(stress/limits stress/test_limits.py)
    dltl_add_python_test(docs/manual docs/test_manual.py)
    if(PROJECT_IS_TOP_LEVEL)
        dltl_add_python_test(package/installation package/test_installation.py)
    endif()
endif()

add_library(dltl_window_driver STATIC ui/driver.cpp)
target_link_libraries(dltl_window_driver PUBLIC dltl_test_support dltl_ui)
dltl_configure_target(dltl_window_driver)
foreach(name analysis browsing charts editor files graph help map propositions rules)
    dltl_add_test(ui/${name} dltl_window_driver)
endforeach()
target_link_libraries(tst_analysis PRIVATE Qt6::Svg)
target_link_libraries(tst_graph PRIVATE Qt6::Svg)
target_link_libraries(tst_map PRIVATE Qt6::Svg)

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    dltl_add_test(stress/saving dltl_window_driver)
endif()

function(dltl_add_window_tool name source)
    add_executable(${name} ${source})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(${name} PRIVATE dltl_window_driver)
    dltl_configure_target(${name})
endfunction()

dltl_add_window_tool(bench_window bench/window.cpp)
dltl_add_window_tool(take_screenshot ui/screenshot.cpp)
add_custom_target(screenshot COMMAND take_screenshot ${PROJECT_SOURCE_DIR}/docs/workbench.png)
