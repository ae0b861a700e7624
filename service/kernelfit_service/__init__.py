"""The kernelfit service: everything between a gRPC request and its reports."""
