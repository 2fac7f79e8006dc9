# Keeps the dependencies between folders one-way. A folder may use only those declared before it, and its files may
# include only what it uses, directly or through others. check_includes.cmake checks that before anything compiles.

# Declares a folder and the libraries that it names, of which only other folders matter here.
function(poolsim_layer folder)
  get_filename_component(name ${folder} NAME)
  set(allowed ${folder})
  foreach(used IN LISTS ARGN)
    get_property(below GLOBAL PROPERTY poolsim_layer_${used})
    if(NOT below AND (IS_DIRECTORY ${PROJECT_SOURCE_DIR}/models/${used} OR IS_DIRECTORY ${PROJECT_SOURCE_DIR}/sim/${used}))
      message(FATAL_ERROR "${folder} uses ${used}, which is not above it; move what both need into an earlier folder")
    endif()
    list(APPEND allowed ${below})
  endforeach()
  list(REMOVE_DUPLICATES allowed)
  set_property(GLOBAL PROPERTY poolsim_layer_${name} ${allowed})

  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.hpp)
  set(check ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/check_includes.cmake)
  list(JOIN allowed "," allowed)
  add_custom_command(OUTPUT ${name}.includes
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DFOLDER=${folder} -DALLOWED=${allowed} -P ${check}
    COMMAND ${CMAKE_COMMAND} -E touch ${name}.includes
    DEPENDS ${files} ${check} COMMENT "Checking the includes of ${folder}" VERBATIM)
  add_custom_target(${name}_includes DEPENDS ${name}.includes)
  add_dependencies(${name} ${name}_includes)
endfunction()
