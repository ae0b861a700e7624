"""LLVM and clang: the only code that runs them."""
