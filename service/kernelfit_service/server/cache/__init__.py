"""Content-addressed caches. Whatever goes wrong in one is a miss, never a failure."""
