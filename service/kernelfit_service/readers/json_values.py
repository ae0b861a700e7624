"""Values out of JSON that others wrote."""


def text_of(value: object) -> str:
    """JSON can spell half of a surrogate pair, which no report can carry."""
    return str(value).encode(errors="replace").decode()
