# Copies Python's library and Graphviz's dot into the installation, where base/installation.h looks.
# The files for Windows and macOS then add the shared libraries that all of it needs.

set(python_library "${private_folder}/cpython/lib/python${Python3_VERSION_MAJOR}.${Python3_VERSION_MINOR}")
file(REAL_PATH "${Python3_STDLIB}" own_library)
install(DIRECTORY "${own_library}/" DESTINATION "${python_library}"
        REGEX "/(__pycache__|site-packages|sitecustomize\\.py|test|config-[^/]*)$" EXCLUDE
        REGEX "/(idlelib|tkinter|turtledemo|_tkinter[^/]*)$" EXCLUDE)

find_program(DOT_PROGRAM dot REQUIRED)
file(REAL_PATH "${DOT_PROGRAM}" dot)
install(PROGRAMS "${dot}" DESTINATION "${program_folder}" RENAME dot${CMAKE_EXECUTABLE_SUFFIX})

# The layout, and the plugin that writes it as JSON.
cmake_path(GET dot PARENT_PATH dot_folder)
foreach(name core dot_layout)
    file(GLOB found ${dot_folder}/*gvplugin_${name}*.dll
         ${dot_folder}/../lib*/graphviz/*gvplugin_${name}*
         ${dot_folder}/../lib/*/graphviz/*gvplugin_${name}*)
    # Graphviz takes only the name that has its one version number.
    list(FILTER found INCLUDE REGEX "(\\.dll|[a-z]\\.[0-9]+\\.dylib|\\.so\\.[0-9]+)$")
    if(NOT found)
        message(FATAL_ERROR "Graphviz's plugin ${name} was not found near ${dot}")
    endif()
    list(GET found 0 plugin)
    cmake_path(GET plugin FILENAME plugin_name)
    file(REAL_PATH "${plugin}" plugin)
    install(PROGRAMS "${plugin}" DESTINATION "${private_folder}/graphviz" RENAME ${plugin_name})
endforeach()

# What the scripts that run at installation know.
install(CODE "
    set(root \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}\")
    set(program_dir \"\${root}/${program_folder}\")
    set(private_dir \"\${root}/${private_folder}\")
    execute_process(COMMAND \"${CMAKE_COMMAND}\" -E env \"GVBINDIR=\${private_dir}/graphviz\" \"${dot}\" -c
                    COMMAND_ERROR_IS_FATAL ANY)")
