# An installer and a zip, from a build under MSYS2.

install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION . RENAME LICENSE.txt)

find_program(WINDEPLOYQT NAMES windeployqt6 windeployqt-qt6 windeployqt REQUIRED)
cmake_path(GET CMAKE_CXX_COMPILER PARENT_PATH library_folder)
install(CODE "set(windeployqt \"${WINDEPLOYQT}\")
              set(library_folder \"${library_folder}\")")
install(SCRIPT ${CMAKE_CURRENT_LIST_DIR}/deploy.cmake)

set(CPACK_GENERATOR NSIS ZIP)
set(CPACK_PACKAGE_INSTALL_DIRECTORY "DLTL Workbench")
set(CPACK_PACKAGE_EXECUTABLES dltl-workbench "DLTL Workbench")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_NSIS_MUI_ICON ${CMAKE_CURRENT_LIST_DIR}/workbench.ico)
set(CPACK_NSIS_INSTALLED_ICON_NAME [[bin\dltl-workbench.exe]])
set(CPACK_NSIS_ENABLE_UNINSTALL_BEFORE_INSTALL ON)
set(CPACK_NSIS_MANIFEST_DPI_AWARE ON)
set(CPACK_NSIS_EXTRA_INSTALL_COMMANDS [[
    WriteRegStr SHCTX 'Software\Classes\.dltlw' '' 'DLTL.Workspace'
    WriteRegStr SHCTX 'Software\Classes\DLTL.Workspace' '' 'DLTL workspace'
    WriteRegStr SHCTX 'Software\Classes\DLTL.Workspace\DefaultIcon' '' '$INSTDIR\bin\dltl-workbench.exe,0'
    WriteRegStr SHCTX 'Software\Classes\DLTL.Workspace\shell\open\command' '' '"$INSTDIR\bin\dltl-workbench.exe" "%1"'
]])
set(CPACK_NSIS_EXTRA_UNINSTALL_COMMANDS [[
    DeleteRegKey SHCTX 'Software\Classes\.dltlw'
    DeleteRegKey SHCTX 'Software\Classes\DLTL.Workspace'
]])
