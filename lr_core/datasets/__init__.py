"""Appendix: tables to train on, and the features that are made from a table's columns."""

from lr_core.datasets.generated import GENERATORS, correlated, generate

__all__ = ["GENERATORS", "correlated", "generate"]
