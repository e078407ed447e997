"""Who pops whom, from the rules' own functions."""
