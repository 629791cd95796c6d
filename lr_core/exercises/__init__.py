"""Appendix: checks a learner's work, and names the slip behind a wrong answer by making each slip on purpose."""
