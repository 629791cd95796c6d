"""The Lessons page: its index, the parts of a lesson, and the drill."""
