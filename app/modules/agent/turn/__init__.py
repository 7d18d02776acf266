"""One run of a request: the prompt, the loop and its tools."""
