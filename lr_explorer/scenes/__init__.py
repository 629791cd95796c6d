"""One module for each picture. A scene is a function of an Experiment and of nothing else."""
