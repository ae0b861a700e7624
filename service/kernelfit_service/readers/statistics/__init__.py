"""The statistics that compilers and drivers print, found anywhere in a text."""
