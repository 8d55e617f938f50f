"""Which landing is best: what each leads to, how good that looks, and the search."""
