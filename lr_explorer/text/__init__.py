"""Words in the viewer's language, the two courses' symbols, and numbers as text."""
