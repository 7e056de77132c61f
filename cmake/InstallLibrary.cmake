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

# For builds without CMake.
file(RELATIVE_PATH prefix_from_pc_dir ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
file(RELATIVE_PATH include_from_prefix ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
find_package(Iconv REQUIRED)
if(NOT Iconv_IS_BUILT_IN)
  set(iconv_flag " -liconv")
endif()
configure_file(cmake/minegrid.pc.in package/minegrid.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/package/minegrid.pc
  DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT library)
