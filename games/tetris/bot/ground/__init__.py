"""The well and the pieces as integers, and where a piece can come to rest."""
