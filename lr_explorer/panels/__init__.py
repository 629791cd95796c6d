"""The parts that scenes share: plots, sheets of numbers, sliders and sentences."""
