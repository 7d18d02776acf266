"""Airport codes and flight numbers in a transcript. Pure logic: what exists is passed in."""
