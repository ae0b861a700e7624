# Builds the example kernels into code objects, and gates the build on their figures.
#
#   cmake -S examples/cmake -B build/example
#   cmake --build build/example --target kernel-gate-accept    # once, and after each change that is meant
#   cmake --build build/example
#
# In a HIP project, name the library itself: kernelfit_gate(kernel-gate INPUTS my_library BASELINE ...).
cmake_minimum_required(VERSION 3.20)
project(kernelfit_example NONE)
include(Kernelfit.cmake)

set(GPU_TARGETS gfx942 gfx1100 CACHE STRING "The chips to build for")
set(KERNELS "${CMAKE_CURRENT_SOURCE_DIR}/../kernels" CACHE PATH "The directory of the kernels")
set(BASELINE "${CMAKE_CURRENT_SOURCE_DIR}/baseline.json" CACHE FILEPATH "The baseline, to keep under version control")
find_program(CLANG NAMES clang-22 clang REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS "${KERNELS}/*.cl")
foreach(source IN LISTS sources)
  cmake_path(GET source STEM stem)
  foreach(gpu IN LISTS GPU_TARGETS)
    set(object "${CMAKE_CURRENT_BINARY_DIR}/${stem}.${gpu}.hsaco")
    add_custom_command(
      OUTPUT "${object}"
      COMMAND "${CLANG}" -x cl -cl-std=CL1.2 -target amdgcn-amd-amdhsa -mcpu=${gpu} -nogpulib -O3 -w
              -gline-tables-only -include "${KERNELS}/builtins.h" "${source}" -o "${object}"
      DEPENDS "${source}" "${KERNELS}/builtins.h"
      VERBATIM)
    list(APPEND objects "${object}")
  endforeach()
endforeach()

kernelfit_gate(kernel-gate INPUTS ${objects} BASELINE "${BASELINE}" BUDGETS "${CMAKE_CURRENT_SOURCE_DIR}/../budgets.toml")
