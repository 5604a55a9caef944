# Fails if an object built for one instruction set offers the linker code that others might take.
# Usage: cmake -DNM=nm -DOBJECTS=files -DNAMESPACE=avx2 -P weak_symbols.cmake
execute_process(COMMAND ${NM} --demangle --defined-only --extern-only ${OBJECTS}
                OUTPUT_VARIABLE listing COMMAND_ERROR_IS_FATAL ANY)
if(NOT listing MATCHES "cruor::${NAMESPACE}_target")
  message(FATAL_ERROR "${OBJECTS} are not the objects for ${NAMESPACE}")
endif()
string(REGEX MATCHALL "[^\n]* [TW] [^\n]*" shared "${listing}")
list(FILTER shared EXCLUDE REGEX "cruor::${NAMESPACE}::|hwy::N_")
if(shared)
  message(FATAL_ERROR "Code for ${NAMESPACE} may be shared with other objects: ${shared}")
endif()
