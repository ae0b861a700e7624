"""Worker processes: how they are started, confined, fed and replaced."""
