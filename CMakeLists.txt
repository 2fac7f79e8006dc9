cmake_minimum_required(VERSION 3.25)
project(poolsim VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2")

# Parsing headers takes most of the compile time, so the files of a folder are compiled as one unit.
# A name in an anonymous namespace must therefore be unique in its folder.
set(CMAKE_UNITY_BUILD ON CACHE BOOL "Compile the files of a folder together")
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0 CACHE STRING "Files to a batch; 0 for the whole folder")

option(POOLSIM_TESTS "Build the tests" ON)
option(POOLSIM_WERROR "Treat warnings as errors" ON)
option(POOLSIM_SANITIZE "Build everything with ASan and UBSan" OFF)

# -Wmissing-field-initializers objects to designated initialisers that leave defaults alone, and
# g++ 12's -Wrestrict to ordinary std::string concatenation (GCC bug 105651). Its -Wmaybe-uninitialized objects
# to std::optional and to date.h, depending on what it happens to inline.
# Without contraction, floating-point results do not depend on the processor's FMA support.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers -Wno-overlength-strings
                    -ffp-contract=off
                    "$<$<CXX_COMPILER_ID:GNU>:-Wno-restrict;-Wno-maybe-uninitialized>"
                    $<$<BOOL:${POOLSIM_WERROR}>:-Werror>)
if(POOLSIM_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer -g1)
  add_compile_definitions(POOLSIM_SANITIZE)
  add_link_options(-fsanitize=address,undefined)
endif()

find_package(Boost REQUIRED COMPONENTS program_options)
find_package(date REQUIRED)
find_package(fmt REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(nlohmann_json REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(NLopt REQUIRED IMPORTED_TARGET nlopt_cxx)
pkg_check_modules(SimGrid REQUIRED IMPORTED_TARGET simgrid)
pkg_check_modules(xxHash REQUIRED IMPORTED_TARGET libxxhash)
find_library(CSV_LIBRARY csv REQUIRED)

if(POOLSIM_TESTS)
  enable_testing()
  find_package(Catch2 REQUIRED)
  find_package(rapidcheck REQUIRED)
  file(GLOB support_sources CONFIGURE_DEPENDS tests/support/*.cpp)
  add_library(test_basics INTERFACE)
  target_compile_definitions(test_basics INTERFACE POOLSIM_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                   POOLSIM_PROGRAM="${PROJECT_BINARY_DIR}/poolsim")
  target_link_libraries(test_basics INTERFACE Catch2::Catch2WithMain rapidcheck)
  add_library(test_support STATIC ${support_sources})
  target_link_libraries(test_support PUBLIC test_basics scenario session)
endif()

include(scripts/layers/layers.cmake)

# One library per folder, named after it, and one test program for the mirror folder under tests/.
# With ALONE, that program does without tests/support, which needs all the models built.
function(poolsim_folder folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "ALONE" "" "USES;HIDES")
  get_filename_component(name ${folder} NAME)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  if(sources)
    add_library(${name} STATIC ${sources})
    target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR} PRIVATE ${PROJECT_BINARY_DIR})
    target_link_libraries(${name} PUBLIC ${arg_USES} PRIVATE ${arg_HIDES})
  else()
    add_library(${name} INTERFACE)
    target_link_libraries(${name} INTERFACE ${arg_USES} ${arg_HIDES})
  endif()
  poolsim_layer(${folder} ${arg_USES} ${arg_HIDES})
  file(GLOB tests CONFIGURE_DEPENDS tests/${folder}/*.cpp)
  if(POOLSIM_TESTS AND tests)
    add_executable(${name}_test ${tests})
    # The models are measured by the benchmark; unoptimised tests compile in half the time.
    target_compile_options(${name}_test PRIVATE -O0)
    target_link_libraries(${name}_test PRIVATE ${name} $<IF:$<BOOL:${arg_ALONE}>,test_basics,test_support>)
    add_test(NAME ${folder} COMMAND ${name}_test)
    set_tests_properties(${folder} PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1")
  endif()
endfunction()

poolsim_folder(models/core ALONE USES fmt::fmt HIDES date::date PkgConfig::xxHash)
poolsim_folder(models/pool USES core)
poolsim_folder(models/catalog USES pool)
poolsim_folder(models/storage USES pool catalog HIDES Boost::headers)
poolsim_folder(models/sql ALONE USES catalog)
poolsim_folder(models/schema ALONE USES sql)
poolsim_folder(models/dialect ALONE USES schema)
poolsim_folder(models/query USES schema)
poolsim_folder(models/estimate USES query)
poolsim_folder(models/planner USES estimate)
poolsim_folder(models/cost USES planner storage)
poolsim_folder(models/load USES cost)
poolsim_folder(models/workload ALONE USES catalog)
poolsim_folder(models/session USES load workload)
poolsim_folder(sim/sheet USES core HIDES ICU::uc ${CSV_LIBRARY})
poolsim_folder(sim/history USES sheet dialect workload)
poolsim_folder(sim/scenario USES cost history nlohmann_json::nlohmann_json HIDES yaml-cpp)
poolsim_folder(sim/result USES session nlohmann_json::nlohmann_json)
poolsim_folder(sim/runtime USES result HIDES PkgConfig::SimGrid)
poolsim_folder(sim/findings USES result)
poolsim_folder(sim/report USES result HIDES Boost::headers ${CSV_LIBRARY})
poolsim_folder(sim/html USES report)
poolsim_folder(sim/study USES scenario session runtime findings report)
poolsim_folder(sim/calibration USES study HIDES PkgConfig::NLopt)
poolsim_folder(sim/trials USES study HIDES Boost::headers PkgConfig::xxHash)
poolsim_folder(sim/compare USES trials)
poolsim_folder(sim/sizing USES compare)
poolsim_folder(sim/advisor USES compare HIDES Boost::headers)
poolsim_folder(sim/import USES study HIDES Boost::headers yaml-cpp)
poolsim_folder(sim/cli USES calibration html sizing advisor import HIDES Boost::program_options)

target_compile_definitions(report PRIVATE POOLSIM_VERSION="${PROJECT_VERSION}")

# The program carries this file's text: "generated/NAME.hpp" holds it as poolsim::embedded::NAME.
function(poolsim_embed name file)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} text)
  configure_file(sim/embedded.hpp.in generated/${name}.hpp @ONLY)
endfunction()

poolsim_embed(starter_scenario scenarios/quickstart.yaml)
include(sim/html/assets.cmake)

if(EXISTS ${PROJECT_SOURCE_DIR}/sim/cli/main.cpp)
  add_executable(poolsim sim/cli/main.cpp)
  target_link_libraries(poolsim PRIVATE cli)
  include(scripts/packaging/install.cmake)
  if(TARGET cli_test)
    add_dependencies(cli_test poolsim)
  endif()
  file(GLOB python_tests CONFIGURE_DEPENDS tests/compatibility/*_test.py tests/importing/*_test.py
                                           tests/manual/*_test.py tests/packaging/*_test.py
                                           tests/robustness/*_test.py)
  foreach(test IN LISTS python_tests)
    get_filename_component(name ${test} NAME_WE)
    add_test(NAME ${name} COMMAND /usr/bin/python3 -B ${test} $<TARGET_FILE:poolsim>)
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "POOLSIM_SANITIZE=$<BOOL:${POOLSIM_SANITIZE}>")
  endforeach()
  add_test(NAME json_schema COMMAND /usr/bin/python3 -B ${PROJECT_SOURCE_DIR}/tests/schema/schema_test.py
                                    $<TARGET_FILE:poolsim>)
  add_test(NAME browser COMMAND /usr/bin/python3 -B ${PROJECT_SOURCE_DIR}/tests/browser/report_test.py
                                $<TARGET_FILE:poolsim>)
endif()
