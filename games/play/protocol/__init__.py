"""The messages, typed both ways, and the outbox that carries them to one socket."""
