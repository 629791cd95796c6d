"""The teaching material: lessons as data files, the drill, the notebook and the formula sheet."""
