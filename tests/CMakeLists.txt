find_package(GTest REQUIRED)
find_package(fmt REQUIRED)
include(GoogleTest)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(minegrid_test_support STATIC ${support_sources})
minegrid_build_flags(minegrid_test_support)
target_include_directories(minegrid_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(minegrid_test_support PUBLIC minegrid fmt::fmt GTest::gmock)
target_compile_definitions(minegrid_test_support PUBLIC
  MINEGRID_SOURCE_DIR="${PROJECT_SOURCE_DIR}" MINEGRID_BINARY_DIR="${PROJECT_BINARY_DIR}")

# Each folder of *_test.cpp files becomes one program, FOLDER_tests.
file(GLOB test_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.cpp)
foreach(source IN LISTS test_sources)
  cmake_path(GET source PARENT_PATH folder)
  if(NOT TARGET ${folder}_tests)
    add_executable(${folder}_tests)
    minegrid_build_flags(${folder}_tests)
    target_link_libraries(${folder}_tests PRIVATE minegrid_test_support GTest::gmock_main)
    # The library does the heavy work; unoptimised tests build several times as fast.
    target_compile_options(${folder}_tests PRIVATE -O0)
    gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300)
  endif()
  target_sources(${folder}_tests PRIVATE ${source})
endforeach()

add_subdirectory(fuzz)
add_subdirectory(install)
