"""The built-in host: retrieval, candidates and word overlap."""
