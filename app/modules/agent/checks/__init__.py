"""What the application can say about an answer without asking a model."""
