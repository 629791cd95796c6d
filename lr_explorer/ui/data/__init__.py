"""The Data page: taking a table in, showing what was read, and the results."""
