# What `cmake --install` copies: the program, and the share/ folder that share.py makes from it and from the sources.

install(TARGETS poolsim RUNTIME DESTINATION bin)
install(CODE "set(share_command /usr/bin/python3 -B \"${CMAKE_CURRENT_LIST_DIR}/share.py\" \"$<TARGET_FILE:poolsim>\")")
# It is made outside the build folder, so that an installation with sudo leaves no folder of root's there.
install(CODE [[
  execute_process(COMMAND mktemp -d OUTPUT_VARIABLE scratch OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  execute_process(COMMAND ${share_command} "${scratch}/share" COMMAND_ERROR_IS_FATAL ANY)
  file(INSTALL "${scratch}/share/" DESTINATION "${CMAKE_INSTALL_PREFIX}/share" MESSAGE_NEVER)
  file(REMOVE_RECURSE "${scratch}")
  message(STATUS "Installing: $ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/share/poolsim, a man page and shell completion")
]])
