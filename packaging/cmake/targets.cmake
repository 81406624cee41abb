# Settings that every target of the project shares.

function(dltl_configure_target target)
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
        -Wno-missing-field-initializers
        # A fused multiply-add rounds differently from Python's two operations.
        -ffp-contract=off
        $<$<BOOL:${DLTL_WARNINGS_AS_ERRORS}>:-Werror>)
    if(CMAKE_SYSTEM_NAME STREQUAL Linux) # Or else -fPIC keeps GCC from inlining public functions.
        target_compile_options(${target} PRIVATE -fno-semantic-interposition)
    endif()
    get_target_property(type ${target} TYPE)
    if(type STREQUAL EXECUTABLE AND NOT WIN32) # As the precompiled headers have it, and not -fPIE.
        target_compile_options(${target} PRIVATE -fPIC)
    endif()
    if(DLTL_SANITIZE)
        target_compile_definitions(${target} PRIVATE _GLIBCXX_ASSERTIONS)
        target_compile_options(${target} PRIVATE
            -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
        target_link_options(${target} PRIVATE -fsanitize=address,undefined)
    endif()
    if(MINGW)
        # A batch of files has more sections than the usual object format holds.
        target_compile_options(${target} PRIVATE -Wa,-mbig-obj)
        # Formulas at the nesting limit need more than the default stack of Windows.
        target_link_options(${target} PRIVATE -Wl,--stack,8388608)
    endif()
endfunction()

# For code without hot loops: under the sanitizers, optimising it takes longer than its tests do.
function(dltl_mark_as_cold target)
    if(DLTL_SANITIZE AND CMAKE_CXX_COMPILER_ID MATCHES Clang)
        # Clang would refuse headers that were precompiled at another level.
        target_compile_options(${target} PRIVATE -O0 "SHELL:-Xclang -fno-validate-pch")
        get_target_property(type ${target} TYPE)
        if(type STREQUAL EXECUTABLE)
            # Of a template's copies, mold keeps the first, which should be an optimised one.
            foreach(layer engine expr log table rules model graph base)
                target_link_options(${target} PRIVATE $<TARGET_FILE:dltl_${layer}>)
            endforeach()
            target_link_options(${target} PRIVATE -no-pie) # It starts sooner.
        endif()
    endif()
endfunction()

# Most of the time that a small file takes goes into the headers and templates of Qt and the standard
# library. So that files can share it, names in a target's unnamed namespaces must all differ.
function(dltl_build_in_batches target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${DLTL_UNITY_BUILD}
                                               UNITY_BUILD_BATCH_SIZE ${DLTL_BATCH_SIZE})
    if(DLTL_UNITY_BUILD) # These would take one file's private names for another's.
        target_compile_options(${target} PRIVATE
            -Wno-shadow $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
    endif()
endfunction()

# dltl_add_precompiled_headers(NAME LINKS libraries... DEFINES macros... HEADERS headers...)
# Other targets take them with target_precompile_headers(REUSE_FROM), and must have the same flags.
function(dltl_add_precompiled_headers name)
    cmake_parse_arguments(PARSE_ARGV 1 given "" "" "LINKS;DEFINES;HEADERS")
    file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
    add_library(${name} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
    target_link_libraries(${name} PRIVATE ${given_LINKS})
    target_compile_definitions(${name} PRIVATE ${given_DEFINES})
    target_precompile_headers(${name} PRIVATE
        <algorithm> <array> <chrono> <cmath> <functional> <map> <memory> <memory_resource> <mutex>
        <optional> <set> <span> <string> <unordered_map> <variant> <vector> ${given_HEADERS})
    dltl_configure_target(${name})
endfunction()

# dltl_add_layer(NAME [OWN_FLAGS] USES layers...) makes the library of one folder of core.
# The build fails if the folder includes a header of a layer that USES does not list.
# A layer with OWN_FLAGS does without the precompiled headers.
function(dltl_add_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 layer "OWN_FLAGS" "" "USES")
    set(folder ${PROJECT_SOURCE_DIR}/core/${name})
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)

    set(stamp ${CMAKE_CURRENT_BINARY_DIR}/${name}.includes-checked)
    string(JOIN "|" allowed ${name} ${layer_USES})
    add_custom_command(OUTPUT ${stamp}
        COMMAND ${CMAKE_COMMAND} -DFOLDER=${folder} -DALLOWED=${allowed}
                -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/check_includes.cmake
        COMMAND ${CMAKE_COMMAND} -E touch ${stamp}
        DEPENDS ${files}
        COMMENT "Checking the includes of core/${name}"
        VERBATIM)

    add_library(dltl_${name} STATIC ${files} ${stamp})
    target_include_directories(dltl_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/core>)
    list(TRANSFORM layer_USES PREPEND dltl_)
    target_link_libraries(dltl_${name} PUBLIC ${layer_USES} PRIVATE Qt6::Core)
    target_compile_definitions(dltl_${name} PRIVATE QT_NO_KEYWORDS) # `slots` is a name here.
    dltl_configure_target(dltl_${name})
    dltl_build_in_batches(dltl_${name})
    if(NOT layer_OWN_FLAGS)
        target_precompile_headers(dltl_${name} REUSE_FROM dltl_core_headers)
    endif()
endfunction()

# The extension dltl.`name`, in build/python.
function(dltl_add_python_module target name)
    Python3_add_library(${target} MODULE WITH_SOABI ${ARGN})
    target_link_libraries(${target} PRIVATE dltl_python pybind11::headers Qt6::Core)
    target_compile_definitions(${target} PRIVATE QT_NO_KEYWORDS DLTL_VERSION="${PROJECT_VERSION}")
    set_target_properties(${target} PROPERTIES
        OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/python/dltl
        CXX_VISIBILITY_PRESET hidden)
    # Its copy of core stays apart from that of a program which embeds Python.
    if(APPLE)
        target_link_options(${target} PRIVATE LINKER:-exported_symbol,_PyInit_${name})
    elseif(UNIX)
        target_link_options(${target} PRIVATE LINKER:--exclude-libs,ALL)
    endif()
    dltl_configure_target(${target})
    dltl_build_in_batches(${target})
    dltl_mark_as_cold(${target})
endfunction()
