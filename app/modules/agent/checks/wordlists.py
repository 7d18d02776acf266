"""Short ways to write sets of words."""


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def forms(stems: str, endings: str) -> frozenset[str]:
    return frozenset(stem + ending for stem in stems.split() for ending in ["", *endings.split()])


def done(participles: str, past: str = "") -> frozenset[str]:
    """Russian short participles and past tenses, in every gender and number."""
    return forms(participles, "а о ы") | forms(past, "а и")
