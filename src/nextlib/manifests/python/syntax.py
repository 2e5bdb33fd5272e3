"""Python source as a syntax tree. Parsing runs none of it."""

import ast
import warnings


def parse(source: str) -> ast.Module:
    """Raises SyntaxError for anything that cannot be parsed, however it fails."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # a project's invalid escapes are not ours to report
        try:
            return ast.parse(source)
        except (ValueError, RecursionError, MemoryError) as error:
            raise SyntaxError("too deeply nested, or not text") from error
