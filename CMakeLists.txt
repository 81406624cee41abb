cmake_minimum_required(VERSION 3.22)
project(dltl-workbench VERSION 0.1.0 LANGUAGES CXX)

option(DLTL_BUILD_TESTS "Build the tests" ON)
option(DLTL_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(DLTL_WARNINGS_AS_ERRORS "Treat compiler warnings as errors" OFF)
option(DLTL_REQUIRE_KSYNTAXHIGHLIGHTING "Fail if KSyntaxHighlighting is not found" OFF)
option(DLTL_UNITY_BUILD "Compile the window's files in batches, which is quicker" ON)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

find_package(Qt6 6.4 REQUIRED COMPONENTS Charts Concurrent Core Svg Widgets)
find_package(ZLIB REQUIRED)
find_package(FastFloat REQUIRED)
find_package(EXPAT REQUIRED)
find_package(Threads REQUIRED)
# The system's Python, and not a pyenv or a virtual environment that happens to be on the PATH.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND EXISTS /usr/bin/python3)
    set(Python3_EXECUTABLE /usr/bin/python3 CACHE FILEPATH "The Python to embed")
endif()
find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter Development)
find_package(pybind11 2.10 REQUIRED CONFIG)
find_library(CSV_LIBRARY csv REQUIRED)
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)

include(packaging/cmake/targets.cmake)

add_subdirectory(core)
add_subdirectory(ui)
add_subdirectory(app)

if(DLTL_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
