# Runs at installation, and puts every library that is needed into the bundle.

file(GLOB binaries "${program_dir}/*")
list(FILTER binaries EXCLUDE REGEX "/dltl-workbench$")
file(GLOB_RECURSE modules "${private_dir}/*.so" "${private_dir}/*.dylib")
list(APPEND binaries ${modules})

# macdeployqt copies only frameworks that lie in a `lib` folder, which Homebrew's Python does not.
set(python_name "@executable_path/../Frameworks/libpython.dylib")
set(own_python "${app}/Contents/Frameworks/libpython.dylib")
file(MAKE_DIRECTORY "${app}/Contents/Frameworks")
file(COPY_FILE "${python}" "${own_python}")
file(CHMOD "${own_python}" PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)
execute_process(COMMAND otool -DX "${python}" OUTPUT_VARIABLE earlier_name
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND install_name_tool -id "${python_name}" "${own_python}"
                COMMAND_ERROR_IS_FATAL ANY)
file(GLOB executables "${program_dir}/*")
foreach(file IN LISTS executables)
    execute_process(COMMAND install_name_tool -change "${earlier_name}" "${python_name}" "${file}"
                    COMMAND_ERROR_IS_FATAL ANY)
endforeach()
list(APPEND binaries "${own_python}")

list(TRANSFORM binaries PREPEND -executable= OUTPUT_VARIABLE options)
cmake_path(GET macdeployqt PARENT_PATH tools)
execute_process(COMMAND "${macdeployqt}" "${app}" "-libpath=${tools}/../lib" ${options}
                COMMAND_ERROR_IS_FATAL ANY)

include(${CMAKE_CURRENT_LIST_DIR}/../cmake/sql_drivers.cmake)
dltl_keep_sql_drivers("${app}/Contents/PlugIns/sqldrivers")

include(${CMAKE_CURRENT_LIST_DIR}/stray_paths.cmake)
dltl_refuse_stray_paths("${app}")

# Changing a binary voids its signature, and Apple's processors run none without one. `--deep` does
# not look among the resources.
execute_process(COMMAND codesign --force --sign - ${modules} COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND codesign --force --deep --sign - "${app}" COMMAND_ERROR_IS_FATAL ANY)
