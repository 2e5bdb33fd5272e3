"""Where a Python module comes from: the standard library, or a library of another name."""

import sys
from functools import cache
from pathlib import Path

TABLE = Path(__file__).with_name("import_names.txt")
# Standard in some other version of Python than the one that runs nextlib.
_ONCE_STANDARD = """
    annotationlib compression distutils imp asyncore asynchat smtpd aifc audioop cgi cgitb chunk crypt imghdr
    lib2to3 mailcap msilib nis nntplib ossaudiodev pipes sndhdr spwd sunau telnetlib uu xdrlib __main__
    __builtin__ BaseHTTPServer ConfigParser Cookie HTMLParser Queue SimpleHTTPServer SocketServer StringIO
    Tkinter cPickle cStringIO commands cookielib httplib md5 sets thread urllib2 urlparse xmlrpclib _typeshed
"""
STANDARD = sys.stdlib_module_names | set(_ONCE_STANDARD.split())


@cache
def _table() -> dict[str, str]:
    rows = (line.split() for line in TABLE.read_text("utf-8").splitlines() if not line.startswith("#"))
    return {row[0]: row[-1] for row in rows}


def provider_of(module: str) -> str | None:
    """The provider of the longest known prefix, which tells google.cloud.storage from google.protobuf."""
    parts = module.split(".")[:5]
    prefixes = (".".join(parts[:length]) for length in range(len(parts), 0, -1))
    # The table knows PyQt5 only from the library's name, which has lost its capitals.
    namesake = parts[0].lower() if _table().get(parts[0].lower()) == parts[0].lower() else None
    return next(filter(None, map(_table().get, prefixes)), namesake)


def modules_of(library: str) -> list[str]:
    return [module for module, provider in _table().items() if provider == library]
