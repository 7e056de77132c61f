# Spares our programs the loading of Highway's shared library, where that is slow.
# tools/startup/highway_targets.cpp says why, and how. Include this after the programs are added.
find_package(hwy 1.0 REQUIRED)
get_target_property(hwy_kind hwy::hwy TYPE)
if(hwy_VERSION VERSION_EQUAL 1.0.3 AND hwy_kind STREQUAL "SHARED_LIBRARY"
    AND CMAKE_SYSTEM_NAME STREQUAL "Linux" AND CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  foreach(program IN ITEMS minegrid_program minegrid_mpi_program)
    if(TARGET ${program})
      target_sources(${program} PRIVATE ${PROJECT_SOURCE_DIR}/tools/startup/highway_targets.cpp)
      target_link_libraries(${program} PRIVATE hwy::hwy)
      target_link_options(${program} PRIVATE LINKER:--as-needed)
    endif()
  endforeach()
endif()
