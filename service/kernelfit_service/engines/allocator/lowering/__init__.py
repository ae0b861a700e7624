"""From the kernel model to machine-like code, as each family's compiler would select it. Start at `function.py`."""
