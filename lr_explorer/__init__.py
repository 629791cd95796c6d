"""Pictures, tables and lessons built on lr_core."""
