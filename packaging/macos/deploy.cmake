# Runs at installation, and puts every library that is needed into the bundle.

file(GLOB binaries "${programs}/*")
list(FILTER binaries EXCLUDE REGEX "/dltl-workbench$")
file(GLOB_RECURSE modules "${private}/*.so" "${private}/*.dylib")
list(APPEND binaries ${modules})

list(TRANSFORM binaries PREPEND -executable= OUTPUT_VARIABLE options)
cmake_path(GET macdeployqt PARENT_PATH tools)
execute_process(COMMAND "${macdeployqt}" "${app}" "-libpath=${tools}/../lib" ${options}
                COMMAND_ERROR_IS_FATAL ANY)

# Changing a binary voids its signature, and Apple's processors run none without one. `--deep` does
# not look among the resources.
execute_process(COMMAND codesign --force --sign - ${modules} COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND codesign --force --deep --sign - "${app}" COMMAND_ERROR_IS_FATAL ANY)
