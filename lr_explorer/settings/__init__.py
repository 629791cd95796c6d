"""The state: everything that the viewer can set, and how a link writes it."""

from lr_explorer.settings.schema import KINDS, OUTDATES, RATE, Settings, check_version, read

__all__ = ["KINDS", "OUTDATES", "RATE", "Settings", "check_version", "read"]
