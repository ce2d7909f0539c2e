"""What a question asks, and which entities its names mean."""
