# Runs at installation, and puts every DLL that is needed beside the programs.

execute_process(COMMAND "${windeployqt}" --no-translations --no-compiler-runtime --no-opengl-sw
                        "${program_dir}/dltl-workbench.exe"
                COMMAND_ERROR_IS_FATAL ANY)

include(${CMAKE_CURRENT_LIST_DIR}/../cmake/sql_drivers.cmake)
dltl_keep_sql_drivers("${program_dir}/sqldrivers")

# windeployqt brings only Qt's own. Among the others is ICU, which has the time zones.
file(GLOB executables "${program_dir}/*.exe")
file(GLOB_RECURSE modules "${program_dir}/*.dll" "${private_dir}/*.dll" "${private_dir}/*.pyd")
set(CMAKE_GET_RUNTIME_DEPENDENCIES_PLATFORM windows+pe)
set(CMAKE_GET_RUNTIME_DEPENDENCIES_TOOL objdump)
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${executables} MODULES ${modules}
     DIRECTORIES "${library_folder}"
     RESOLVED_DEPENDENCIES_VAR needed
     CONFLICTING_DEPENDENCIES_PREFIX twice
     PRE_EXCLUDE_REGEXES "^(api|ext)-ms-"
     POST_EXCLUDE_REGEXES "[/\\][Ss]ystem32[/\\]")
# One that is found twice is a DLL of Qt, which is there already.
file(COPY ${needed} DESTINATION "${program_dir}")
