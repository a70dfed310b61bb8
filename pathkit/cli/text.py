"""Makes text from a map file safe to print."""


def printable(text: str) -> str:
    """Escapes control characters, which could break a line or send commands to the terminal."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
