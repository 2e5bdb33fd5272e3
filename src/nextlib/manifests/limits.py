"""How much a project may ask of the readers. docs/projects.md states these figures."""

from nextlib.base.errors import NextlibError

MEGABYTE = 2**20

MANIFEST_BYTES = 4 * MEGABYTE
CODE_BYTES = 1 * MEGABYTE
"""Python, Gradle and YAML, whose syntax trees take hundreds of times the text's size."""
GENERATED_BYTES = 32 * MEGABYTE
"""SBOMs, lock files and notebooks."""
JSON5_CHARACTERS = 100_000
"""Its parser is hundreds of times slower than JSON's."""
BYTES_PER_ITEM = 16
"""A file may hold one line, tag or list item for this many bytes of its size limit."""
NESTING = 100
"""Levels within a document, and levels of folders."""
INCLUDE_DEPTH = 50
"""Files that include files, and parents of parents."""
MANIFESTS = 50_000
FOLDER_ENTRIES = 1_000_000
VALUE_LENGTH = 10_000
"""Characters or items that a property or variable may expand to."""
RECIPES = 50
"""Dockerfiles, Makefiles and the like, the shallowest first; and as many CI workflows."""
SOURCE_BYTES, SOURCE_FILES, SOURCE_FILE_BYTES = 4 * MEGABYTE, 1_500, MEGABYTE // 4
"""What advice reads of one ecosystem's source, and of one file. A larger project is sampled."""


class LimitError(NextlibError):
    """The input is past a stated limit."""
