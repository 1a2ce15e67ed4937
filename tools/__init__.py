"""Scripts that build the project's documentation and type stubs."""
