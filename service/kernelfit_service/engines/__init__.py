"""Pure functions of a kernel and a target."""
