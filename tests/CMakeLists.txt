find_package(Qt6 REQUIRED COMPONENTS Test)

# Test code is not hot, and builds faster unoptimised.
add_compile_options(-O0)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
dltl_add_precompiled_headers(dltl_test_headers LINKS Qt6::Test
                             HEADERS <QJsonArray> <QJsonDocument> <QJsonObject> <QTest> <random>)
dltl_add_precompiled_headers(dltl_window_test_headers LINKS Qt6::Test Qt6::Widgets
                             HEADERS <QTest> <QtWidgets>)

function(dltl_configure_test_target target headers)
    dltl_configure_target(${target})
    dltl_build_in_batches(${target})
    target_precompile_headers(${target} REUSE_FROM ${headers})
endfunction()

add_library(dltl_test_support STATIC
    support/fixtures.cpp support/log_dump.cpp support/random_formulas.cpp support/run_console.cpp)
target_include_directories(dltl_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(dltl_test_support PUBLIC dltl::dltl dltl_editing Qt6::Test)
target_compile_definitions(dltl_test_support PRIVATE
    DLTL_SOURCE_DIR="${PROJECT_SOURCE_DIR}" DLTL_MC="$<TARGET_FILE:dltl-mc>"
    DLTL_PYTHON_EXECUTABLE="${Python3_EXECUTABLE}")
add_dependencies(dltl_test_support dltl-cross dltl-gen dltl-grind dltl-mc)
dltl_configure_test_target(dltl_test_support dltl_test_headers)

add_library(dltl_test_main STATIC support/suites.cpp)
target_link_libraries(dltl_test_main PRIVATE dltl_test_support)
dltl_configure_test_target(dltl_test_main dltl_test_headers)

# Unlike AUTOMOC, this does not let moc read the included headers, which is nearly all of its work.
function(dltl_add_suite program file)
    cmake_path(GET file STEM name)
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/${program}_moc)
    file(MAKE_DIRECTORY ${folder})
    add_custom_command(OUTPUT ${folder}/${name}.moc
                       COMMAND Qt6::moc ${file} -o ${folder}/${name}.moc DEPENDS ${file} VERBATIM)
    target_sources(${program} PRIVATE ${file} ${folder}/${name}.moc)
    target_include_directories(${program} PRIVATE ${folder})
endfunction()

# dltl_add_tests(folder [LINKS libraries...] [EXCEPT suites...]) builds the program tst_folder. Each
# file tst_name.cpp there is a suite, which `tst_folder name` runs. Declare its class first and define
# the slots below: moc loses its way in raw strings and digit separators, and would drop slots silently.
function(dltl_add_tests folder)
    cmake_parse_arguments(PARSE_ARGV 1 given "" "" "LINKS;EXCEPT")
    set(program tst_${folder})
    add_executable(${program})
    dltl_mark_as_cold(${program})
    target_link_libraries(${program} PRIVATE dltl_test_main dltl_test_support ${given_LINKS})
    if(folder STREQUAL ui)
        dltl_configure_test_target(${program} dltl_window_test_headers)
    else()
        dltl_configure_test_target(${program} dltl_test_headers)
    endif()
    if(DLTL_SANITIZE)
        # The sanitizer's padding makes input at the nesting limit outgrow the usual stack.
        set(launcher sh -c "ulimit -s 65536 && exec \"$0\" \"$1\"")
    endif()

    file(GLOB files CONFIGURE_DEPENDS ${folder}/tst_*.cpp)
    foreach(file IN LISTS files)
        string(REGEX REPLACE "^.*/tst_(.*)\\.cpp$" "\\1" suite ${file})
        if(NOT suite IN_LIST given_EXCEPT)
            dltl_add_suite(${program} ${file})
            add_test(NAME ${folder}/${suite} COMMAND ${launcher} $<TARGET_FILE:${program}> ${suite})
            set_tests_properties(${folder}/${suite} PROPERTIES
                                 SKIP_REGULAR_EXPRESSION " 0 failed, [1-9][0-9]* skipped")
        endif()
    endforeach()
endfunction()

foreach(folder analysis api base editing engine expr formula graph insight model report rules workspace)
    dltl_add_tests(${folder})
endforeach()
dltl_add_tests(log LINKS ZLIB::ZLIB)
dltl_add_tests(python LINKS dltl_embedded_python)
target_sources(tst_python PRIVATE python/random_expressions.cpp)
dltl_add_tests(stress LINKS dltl_cross dltl_embedded_python)
if(UNIX)
    dltl_add_tests(console)
    dltl_add_tests(cross LINKS dltl_cross dltl_embedded_python)
else()
    dltl_add_tests(console EXCEPT terminal)
endif()

add_executable(own_state_space ${PROJECT_SOURCE_DIR}/examples/own-state-space/warehouse.cpp)
target_link_libraries(own_state_space PRIVATE dltl::dltl)
dltl_configure_target(own_state_space)
add_dependencies(tst_model own_state_space)

add_library(dltl_fuzz_targets STATIC fuzz/entry.cpp fuzz/targets.cpp)
target_include_directories(dltl_fuzz_targets PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(dltl_fuzz_targets PRIVATE dltl_graph dltl_model dltl_rules Qt6::Core)
dltl_configure_target(dltl_fuzz_targets)
dltl_add_tests(fuzz LINKS dltl_fuzz_targets)
if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
    add_executable(fuzz fuzz/entry.cpp)
    target_link_libraries(fuzz PRIVATE dltl_fuzz_targets -fsanitize=fuzzer)
    dltl_configure_target(fuzz)
endif()

# dltl_add_python_test(folder/name script arguments...) runs the script with `python`.
set(python ${Python3_EXECUTABLE})
function(dltl_add_python_test name script)
    add_test(NAME ${name} COMMAND ${python} -B ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${ARGN})
    set_tests_properties(${name} PROPERTIES
        ENVIRONMENT "DLTL_MC=$<TARGET_FILE:dltl-mc>;DLTL_CMAKE=${CMAKE_COMMAND}")
endfunction()

# The same, for a script that imports the module.
function(dltl_add_module_test name)
    if(DLTL_SANITIZE)
        set(python sanitized_python)
    endif()
    dltl_add_python_test(${name} ${ARGN})
    set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT PYTHONPATH=${PROJECT_BINARY_DIR}/python)
endfunction()
if(DLTL_SANITIZE)
    add_executable(sanitized_python python/sanitized_python.cpp)
    target_link_libraries(sanitized_python PRIVATE Python3::Python)
    dltl_configure_target(sanitized_python)
endif()

dltl_add_module_test(python/module python/test_module.py)
foreach(name ocel sources sqlite synthea workbooks)
    dltl_add_module_test(log/${name} log/test_${name}.py)
endforeach()
# packaging/quickstart installs the server and its drivers.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT DLTL_SANITIZE)
    dltl_add_module_test(log/postgresql log/test_postgresql.py)
    dltl_add_python_test(ui/database_server log/with_postgresql.py $<TARGET_FILE:tst_ui> database_server)
endif()

# packaging/quickstart installs the libraries of data frames there. Only Polars fits any Python, so
# it alone is tried under the sanitizers.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT DLTL_SANITIZE)
    set(python ${PROJECT_SOURCE_DIR}/build/test-venv/bin/python)
    foreach(name frames arrow_types notebook)
        dltl_add_module_test(python/${name} python/test_${name}.py)
    endforeach()
    set(python ${Python3_EXECUTABLE})
else()
    set(needs_frames parquet)
    if(DLTL_SANITIZE)
        dltl_add_module_test(python/frames python/test_frames.py InPolars)
        set_property(TEST python/frames APPEND PROPERTY ENVIRONMENT
                     PYTHONPATH=${PROJECT_BINARY_DIR}/python:${PROJECT_SOURCE_DIR}/build/test-packages)
    endif()
endif()

# packaging/quickstart installs the peer there.
dltl_add_python_test(graph/against_pyoxigraph graph/test_against_pyoxigraph.py)
set_property(TEST graph/against_pyoxigraph APPEND PROPERTY
             ENVIRONMENT PYTHONPATH=${PROJECT_SOURCE_DIR}/build/test-packages)

if(UNIX) # On Windows, Python comes without zones.
    dltl_add_python_test(log/against_zoneinfo log/test_against_zoneinfo.py)
    dltl_add_python_test(rules/against_loops rules/test_against_loops.py)
    dltl_add_python_test(rules/against_naive rules/soak.py 2000)
    dltl_add_python_test(rules/calendar rules/test_calendar.py)
endif()

dltl_add_python_test(discovery/suggestions discovery/test_suggestions.py)
dltl_add_python_test(discovery/causes discovery/test_causes.py)

dltl_add_python_test(findings/rows findings/test_rows.py)
dltl_add_python_test(findings/reviews findings/test_reviews.py)

dltl_add_python_test(rules/shared_sentences rules/test_shared_sentences.py)
set_tests_properties(rules/shared_sentences PROPERTIES SKIP_RETURN_CODE 77)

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
dltl_configure_test_target(dltl_window_driver dltl_window_test_headers)
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
    set(needs_linux saving)
endif()
dltl_add_tests(ui LINKS dltl_window_driver Qt6::Sql Qt6::Svg PkgConfig::Zip
               EXCEPT database_server ${needs_linux} ${needs_frames})
dltl_add_suite(tst_ui ${CMAKE_CURRENT_SOURCE_DIR}/ui/tst_database_server.cpp)

function(dltl_add_window_tool name source)
    add_executable(${name} EXCLUDE_FROM_ALL ${source})
    target_link_libraries(${name} PRIVATE dltl_window_driver)
    dltl_configure_test_target(${name} dltl_window_test_headers)
endfunction()

dltl_add_window_tool(bench_pages bench/pages.cpp)
dltl_add_window_tool(bench_window bench/window.cpp)
dltl_add_window_tool(take_screenshot ui/screenshot.cpp)
add_custom_target(screenshot COMMAND take_screenshot ${PROJECT_SOURCE_DIR}/docs/workbench.png)
