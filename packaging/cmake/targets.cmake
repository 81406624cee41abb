# Settings that every target of the project shares.

function(dltl_configure_target target)
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
        -Wno-missing-field-initializers
        # A fused multiply-add rounds differently from Python's two operations.
        -ffp-contract=off
        $<$<BOOL:${DLTL_WARNINGS_AS_ERRORS}>:-Werror>)
    if(DLTL_SANITIZE)
        target_compile_definitions(${target} PRIVATE _GLIBCXX_ASSERTIONS)
        target_compile_options(${target} PRIVATE
            -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
        target_link_options(${target} PRIVATE -fsanitize=address,undefined)
    endif()
    if(MINGW)
        # Formulas at the nesting limit need more than the default stack of Windows.
        target_link_options(${target} PRIVATE -Wl,--stack,8388608)
    endif()
endfunction()

# Most of the time that a small file takes goes into the headers and templates of Qt and the standard
# library. So that files can share it, names in a target's unnamed namespaces must all differ.
function(dltl_build_in_batches target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${DLTL_UNITY_BUILD}
                                               UNITY_BUILD_BATCH_SIZE 13)
    if(DLTL_UNITY_BUILD) # These would take one file's private names for another's.
        target_compile_options(${target} PRIVATE
            -Wno-shadow $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
    endif()
endfunction()

# dltl_add_layer(NAME USES layers... SOURCES files...) makes the library of one folder of core.
# The build fails if the folder includes a header of a layer that USES does not list.
function(dltl_add_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "USES;SOURCES")
    set(folder ${PROJECT_SOURCE_DIR}/core/${name})
    list(TRANSFORM layer_SOURCES PREPEND ${folder}/)
    file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${folder}/*.h)

    set(stamp ${CMAKE_CURRENT_BINARY_DIR}/${name}.includes-checked)
    string(JOIN "|" allowed ${name} ${layer_USES})
    add_custom_command(OUTPUT ${stamp}
        COMMAND ${CMAKE_COMMAND} -DFOLDER=${folder} -DALLOWED=${allowed}
                -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/check_includes.cmake
        COMMAND ${CMAKE_COMMAND} -E touch ${stamp}
        DEPENDS ${layer_SOURCES} ${headers}
        COMMENT "Checking the includes of core/${name}"
        VERBATIM)

    add_library(dltl_${name} STATIC ${layer_SOURCES} ${headers} ${stamp})
    target_include_directories(dltl_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/core>)
    list(TRANSFORM layer_USES PREPEND dltl_)
    target_link_libraries(dltl_${name} PUBLIC ${layer_USES} PRIVATE Qt6::Core)
    target_compile_definitions(dltl_${name} PRIVATE QT_NO_KEYWORDS) # `slots` is a name here.
    dltl_configure_target(dltl_${name})
    dltl_build_in_batches(dltl_${name})
endfunction()
