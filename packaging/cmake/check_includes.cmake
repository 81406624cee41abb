# Fails if a file in FOLDER includes a project header from outside the ALLOWED layers ("a|b").
file(GLOB_RECURSE files ${FOLDER}/*.h ${FOLDER}/*.cpp)
foreach(file IN LISTS files)
    file(STRINGS ${file} includes REGEX "^#include \"")
    list(FILTER includes EXCLUDE REGEX "^#include \"(${ALLOWED})/")
    if(includes)
        message(FATAL_ERROR "${file} may use only the layers ${ALLOWED}, but has ${includes}")
    endif()
endforeach()
