# Leaves in a bundle's folder just the drivers that we use. Others would need libraries that are not
# installed.
function(dltl_keep_sql_drivers folder)
    file(GLOB drivers "${folder}/*")
    foreach(name qsqlite qsqlodbc qsqlpsql)
        if(NOT drivers MATCHES "${name}\\.")
            message(FATAL_ERROR "Qt's driver ${name} was not copied to ${folder}")
        endif()
        list(FILTER drivers EXCLUDE REGEX "${name}\\.")
    endforeach()
    if(drivers)
        file(REMOVE ${drivers})
    endif()
endfunction()
