#!/bin/sh
# Rebuilds demo.ll from the kernels beside it. Run it from the repository's root; it needs LLVM 22.
set -eu
kernels=examples/kernels
for source in "$kernels"/*.cl; do echo "#include \"$source\""; done |
    clang-22 -x cl -cl-std=CL1.2 -target amdgcn-amd-amdhsa -mcpu=gfx900 -nogpulib -O3 -g -fdebug-compilation-dir=. \
        -fno-ident -fno-discard-value-names -include "$kernels/builtins.h" -S -emit-llvm -o - - |
    opt-22 -S -passes=internalize,globaldce -internalize-public-api-list=matmul,nearest,reduce,transpose,vote \
        -o "$kernels/demo.ll"
