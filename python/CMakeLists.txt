# The package is put together in BUILD/python/minegrid. It uses only the public headers.
set(MINEGRID_PYTHON_DIR lib/python3/dist-packages CACHE STRING
  "Where the Python package is installed, below the prefix")

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)
find_package(Threads REQUIRED)

set(package ${PROJECT_BINARY_DIR}/python/minegrid)
file(GLOB sources CONFIGURE_DEPENDS core/*.cpp)
pybind11_add_module(minegrid_python NO_EXTRAS ${sources})
minegrid_build_flags(minegrid_python)
minegrid_compile_by_folder(minegrid_python ${sources})
target_compile_options(minegrid_python PRIVATE $<$<CONFIG:Release>:-O1>)
target_link_libraries(minegrid_python PRIVATE minegrid::minegrid Threads::Threads)
target_link_options(minegrid_python PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(minegrid_python PROPERTIES
  OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})

file(GLOB modules CONFIGURE_DEPENDS minegrid/*.py minegrid/*.pyi minegrid/py.typed)
foreach(module IN LISTS modules)
  cmake_path(GET module FILENAME name)
  configure_file(${module} ${package}/${name} COPYONLY)
endforeach()

if(MINEGRID_INSTALL)
  install(TARGETS minegrid_python DESTINATION ${MINEGRID_PYTHON_DIR}/minegrid COMPONENT python)
  install(FILES ${modules} DESTINATION ${MINEGRID_PYTHON_DIR}/minegrid COMPONENT python)
endif()

# For the tests and the Debian package.
set(minegrid_python ${Python_EXECUTABLE} PARENT_SCOPE)
set(minegrid_python_minor ${Python_VERSION_MINOR} PARENT_SCOPE)
