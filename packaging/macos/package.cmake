# An app bundle in a disk image. layout.cmake installs everything inside the bundle.

configure_file(${CMAKE_CURRENT_LIST_DIR}/Info.plist.in Info.plist @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/Info.plist DESTINATION "${app_bundle}/Contents")
install(FILES ${CMAKE_CURRENT_LIST_DIR}/workbench.icns ${PROJECT_SOURCE_DIR}/LICENSE
        DESTINATION "${data_folder}")

if(DLTL_BUNDLE)
    find_program(MACDEPLOYQT NAMES macdeployqt6 macdeployqt REQUIRED)
    file(REAL_PATH "${Python3_LIBRARIES}" python)
    install(CODE "set(macdeployqt \"${MACDEPLOYQT}\")
                  set(python \"${python}\")
                  set(app \"\${root}/${app_bundle}\")")
    install(SCRIPT ${CMAKE_CURRENT_LIST_DIR}/deploy.cmake)
endif()

set(CPACK_GENERATOR DragNDrop)
set(CPACK_DMG_VOLUME_NAME "DLTL Workbench")
