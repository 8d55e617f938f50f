"""The modes for practice: digging, and zen."""
