"""Thinking happens elsewhere: the jobs, the order in which they run, and their processes."""
