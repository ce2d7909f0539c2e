"""The one sentence type, and what any reader of it needs."""
