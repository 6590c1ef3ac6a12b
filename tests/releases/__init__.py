"""What each release promised to programs, and how that is listed. See README.md."""
