# kernelfit_gate(<name> INPUTS <file or target>... BASELINE <file> [BUDGETS <file>] [OPTIONS <flag of analyze>...])
#
# Analyses the inputs as part of the build, and fails it if they are worse than the baseline or over budget.
# The target <name>-accept writes the baseline; <name>.html in the build directory is the report.
find_program(KERNELFIT kernelfit REQUIRED)

function(kernelfit_gate name)
  cmake_parse_arguments(PARSE_ARGV 1 gate "" "BASELINE;BUDGETS" "INPUTS;OPTIONS")
  set(report "${CMAKE_CURRENT_BINARY_DIR}/${name}.json")
  set(files "")
  foreach(input IN LISTS gate_INPUTS)
    if(TARGET "${input}")
      list(APPEND files "$<TARGET_FILE:${input}>")
    else()
      list(APPEND files "${input}")
    endif()
  endforeach()
  if(gate_BUDGETS)
    set(budgets --budgets "${gate_BUDGETS}")
  endif()

  # The prefix map keeps this machine's build directory out of the baseline.
  add_custom_command(
    OUTPUT "${report}"
    BYPRODUCTS "${name}.html"
    COMMAND "${KERNELFIT}" analyze ${files} ${gate_OPTIONS} --sweep "--prefix-map=${CMAKE_BINARY_DIR}=build" -o "${report}"
    COMMAND "${KERNELFIT}" show "${report}" -o "${CMAKE_CURRENT_BINARY_DIR}/${name}.html"
    DEPENDS ${gate_INPUTS}
    WORKING_DIRECTORY "${CMAKE_SOURCE_DIR}"
    COMMENT "Analysing GPU kernels"
    VERBATIM)
  add_custom_target(${name}-report DEPENDS "${report}")
  add_custom_target(${name} ALL
    COMMAND "${KERNELFIT}" check "${report}" --baseline "${gate_BASELINE}" ${budgets}
    WORKING_DIRECTORY "${CMAKE_SOURCE_DIR}"
    VERBATIM)
  add_custom_target(${name}-accept COMMAND "${KERNELFIT}" accept "${report}" --baseline "${gate_BASELINE}" VERBATIM)
  add_dependencies(${name} ${name}-report)
  add_dependencies(${name}-accept ${name}-report)
endfunction()
