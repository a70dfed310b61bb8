"""Makes a map's own words safe to print."""


def printable(text: str) -> str:
    """Escapes control characters, with which a name could break a line or steer the terminal."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
