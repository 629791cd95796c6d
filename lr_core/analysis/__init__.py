"""Appendix: what the pages measure and draw about a cost or a run, as numbers."""
