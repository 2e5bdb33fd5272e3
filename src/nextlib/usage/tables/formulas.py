"""Keeping a name from becoming a formula when a spreadsheet opens our CSV."""

import re

# Leading apostrophes are part of the pattern, so that escaping can always be undone.
# "# " is no formula, but would be read back as a comment, and "___" as a rule.
_FORMULA = re.compile(r"['\s]*(?:[=+\-@\uff1d\uff0b\uff0d\uff20]|# |[_*]{3,}$)")
# Without brackets, pipes or quotes such a name can call nothing, and other programs need it as it is.
_SCOPED_PACKAGE = re.compile(r"@[\w~][\w.~-]*/[\w.~-]+", re.ASCII)


def escape(cell: str) -> str:
    return "'" + cell if _FORMULA.match(cell) and not _SCOPED_PACKAGE.fullmatch(cell) else cell


def unescape(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
