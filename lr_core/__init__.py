"""The mathematics of logistic regression, in NumPy alone."""
