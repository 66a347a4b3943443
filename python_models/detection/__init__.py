"""Step 1: find communities in each period, score them, choose an algorithm and follow its communities."""
