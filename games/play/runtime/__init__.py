"""What live play runs on: time, turns at shared things, and saving."""
