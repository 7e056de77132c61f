cmake_minimum_required(VERSION 3.22)
project(minegrid VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Exact figures for Minesweeper boards of any size")

option(MINEGRID_BUILD_PROGRAMS "Build the command-line programs" ${PROJECT_IS_TOP_LEVEL})
option(MINEGRID_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(MINEGRID_BUILD_BENCHMARKS "Build the benchmarks" OFF)
option(MINEGRID_BUILD_FUZZERS "Build the libFuzzer programs; needs Clang" OFF)
option(MINEGRID_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)
set(MINEGRID_SANITIZERS "" CACHE STRING "Passed to -fsanitize=, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)

include(GNUInstallDirs)
include(cmake/BuildFlags.cmake)

add_subdirectory(src)
if(MINEGRID_BUILD_PROGRAMS OR MINEGRID_BUILD_TESTS)
  add_subdirectory(tools)
endif()
if(MINEGRID_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
