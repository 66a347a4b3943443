"""What people read: the closing summary of a run and the HTML report."""
