"""Canonical LLVM IR as text: its tokens and top-level entities, for code that cuts or edits it."""
