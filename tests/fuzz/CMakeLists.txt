target_sources(fuzz_tests PRIVATE check.cpp)

# The entry point is always compiled, so that it cannot rot; linking it needs Clang's libFuzzer.
foreach(check IN ITEMS text binary detect replay)
  if(MINEGRID_BUILD_FUZZERS)
    add_executable(fuzz_${check} fuzzer.cpp check.cpp)
    target_link_options(fuzz_${check} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(fuzz_${check} OBJECT fuzzer.cpp)
  endif()
  minegrid_build_flags(fuzz_${check})
  target_compile_definitions(fuzz_${check} PRIVATE MINEGRID_CHECK=check_${check})
  target_link_libraries(fuzz_${check} PRIVATE minegrid_test_support)
endforeach()

if(MINEGRID_BUILD_FUZZERS)
  target_compile_options(minegrid PRIVATE -fsanitize=fuzzer-no-link)
endif()
