"""SQLite: opening it safely, and reading and writing plain records."""
