"""The front process: gRPC, limits, caches and the worker pool. It never parses a user's input."""
