"""Ways out of the app: the offline page, the notebook's player, the saved experiment, CSV files and scripts."""
