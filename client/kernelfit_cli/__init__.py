"""The `kernelfit` command. It reaches the service through the SDK alone."""
