"""Who is here, and changes to who is who."""
