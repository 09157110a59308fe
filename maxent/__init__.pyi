from .errors import MaxentError

__all__ = ["MaxentError"]
