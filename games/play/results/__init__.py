"""What a finished match counts for."""
