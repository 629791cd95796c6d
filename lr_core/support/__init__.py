"""Appendix: what the book needs and that is no part of the lesson, such as checking input."""
