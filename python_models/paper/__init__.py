"""The protocol of the CAP-DSDN paper, and the values that it published."""
