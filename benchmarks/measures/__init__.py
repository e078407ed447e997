"""One module for each measure. Its docstring gives the method."""
