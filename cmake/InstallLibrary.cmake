# The library, its public headers and a CMake package that works wherever the prefix is moved.
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/minegrid)
install(TARGETS minegrid EXPORT minegridTargets
  ARCHIVE COMPONENT library
  FILE_SET HEADERS COMPONENT library
  # Consumers with a CMake older than 3.23 do not see file sets.
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT minegridTargets NAMESPACE minegrid:: DESTINATION ${package_dir} COMPONENT library)

configure_file(cmake/minegridConfig.cmake.in package/minegridConfig.cmake @ONLY)
write_basic_package_version_file(package/minegridConfigVersion.cmake
  COMPATIBILITY SameMajorVersion)
install(FILES
  ${PROJECT_BINARY_DIR}/package/minegridConfig.cmake
  ${PROJECT_BINARY_DIR}/package/minegridConfigVersion.cmake
  DESTINATION ${package_dir} COMPONENT library)
