# Where things are installed, below the prefix. The programs find them relative to themselves, so an
# installation can be moved.

include(GNUInstallDirs)

if(SKBUILD) # A wheel: the prefix is site-packages.
    set(program_folder dltl/bin)
    set(private_folder dltl/lib)
    set(python_folder .)
    set(data_folder dltl/share)
else()
    if(APPLE)
        set(app_bundle "DLTL Workbench.app")
        set(program_folder "${app_bundle}/Contents/MacOS")
        set(private_folder "${app_bundle}/Contents/Resources/lib")
        set(data_folder "${app_bundle}/Contents/Resources")
        set(doc_folder "${data_folder}")
    else()
        set(program_folder ${CMAKE_INSTALL_BINDIR})
        set(private_folder ${CMAKE_INSTALL_LIBDIR}/dltl-workbench)
        set(data_folder ${CMAKE_INSTALL_DATADIR}/dltl-workbench)
        set(doc_folder ${CMAKE_INSTALL_DOCDIR})
    endif()
    # Not among the system's packages, where it would clash with SemanticDLTL's `dltl`.
    set(python_folder "${private_folder}/python")
endif()

# Libraries outside the system's folders are still found once the programs are installed.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

# Sets `result` to the way from one installed folder to another.
function(dltl_installed_way result from to)
    cmake_path(ABSOLUTE_PATH from BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}" NORMALIZE)
    cmake_path(ABSOLUTE_PATH to BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}" NORMALIZE)
    cmake_path(RELATIVE_PATH to BASE_DIRECTORY "${from}")
    set(${result} "${to}" PARENT_SCOPE)
endfunction()
