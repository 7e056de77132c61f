if(NOT TARGET minegrid_python)
  return()
endif()

file(GLOB scripts CONFIGURE_DEPENDS test_*.py)
foreach(script IN LISTS scripts)
  cmake_path(GET script STEM name)
  add_test(NAME Python.${name}
    COMMAND ${minegrid_python} -B -m pytest -q -p no:cacheprovider ${script})
  set_tests_properties(Python.${name} PROPERTIES
    LABELS python TIMEOUT 300
    ENVIRONMENT PYTHONPATH=${PROJECT_BINARY_DIR}/python
    ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${PROJECT_BINARY_DIR})
endforeach()
