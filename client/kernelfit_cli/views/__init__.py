"""What is said about reports, as documents that the terminal, Markdown and HTML all draw."""
