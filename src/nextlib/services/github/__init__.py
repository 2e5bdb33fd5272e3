"""The client for GitHub's REST API."""

from nextlib.services.github.client import GitHub, Repository
from nextlib.services.github.connection import PUBLIC_API, NotFoundError, UnavailableError

__all__ = ["PUBLIC_API", "GitHub", "NotFoundError", "Repository", "UnavailableError"]
