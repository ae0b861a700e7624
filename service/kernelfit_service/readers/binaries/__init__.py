"""Code objects, and the executables, libraries, archives and bundles that hold them."""
