"""Running the model's code, and keeping what it returns."""
