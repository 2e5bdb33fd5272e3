"""One application's source, which is read at the first question about it."""

import re
from collections.abc import Callable, Collection, Iterator
from functools import cache, cached_property
from itertools import product
from typing import TYPE_CHECKING

from nextlib.catalogue.layout import own_words, words_of
from nextlib.manifests.layout import is_test_code
from nextlib.ranking import thresholds
from nextlib.ranking.code.chores import Chore, Part, chores_in, shown
from nextlib.ranking.code.text import Spot, Text
from nextlib.ranking.code.undeclared import Undeclared
from nextlib.ranking.source import Sign

if TYPE_CHECKING:
    from nextlib.manifests.code import Code

_IMPORT_OF = {
    "pypi": (r"import {}\b", "from {} import"),
    "golang": ('"{}"\n',),
    "npm": (r"""{0}(?<=["'`]{0})["'`/]""",),
}


class Codebase:
    def __init__(
        self, code: "Code", ecosystem: str, is_ours: Callable[[str], bool], declared: Collection[str]
    ) -> None:
        """`is_ours` tells the application's files from the rest of the repository's."""
        self._code, self._ecosystem, self._is_ours, self._declared = code, ecosystem, is_ours, declared
        # Each answer costs a pass over all the source, and many candidates ask the same.
        self.mentions, self.never_names = cache(self._mentions), cache(self._never_names)

    @cached_property
    def parts(self) -> dict[Part, Text]:
        sources = [each for each in self._code.sample(self._ecosystem).sources if each.path in self._paths]
        return {
            "product": Text([each for each in sources if not each.is_test]),
            "tests": Text([each for each in sources if each.is_test]),
        }

    @property
    def length(self) -> int:
        return sum(len(text.whole) for text in self.parts.values())

    @cached_property
    def undeclared(self) -> Undeclared:
        own = self._code.paths(self._ecosystem)
        return Undeclared(list(self.parts.values()), self._ecosystem, self._declared, own)

    @property
    def missing(self) -> dict[str, Spot]:
        """What the product imports, and surely no manifest asks for."""
        found = self.undeclared.required if self._code.has_all_manifests else {}
        # Where most of what it imports is missing, its real list is one that no reader knows.
        return {} if len(found) > max(len(self._declared), thresholds.HANDFUL) else found

    @property
    def chores(self) -> list[Chore]:
        """Those that are worth a search."""
        return chores_in(self._ecosystem) if any(text.sources for text in self.parts.values()) else []

    def shows(self, chore: Chore) -> Sign | None:
        """What would settle it may lie in the part that a sample left out."""
        is_unsure = chore.settled_by and not self._is_whole
        return None if is_unsure else shown(chore, self.parts)

    @property
    def is_untested(self) -> bool:
        return self._is_whole and bool(self.parts["product"].sources) and not self.parts["tests"].sources

    def _mentions(self, word: str) -> bool:
        """What a sample lacks may be in the rest."""
        return not self._is_whole or any(any(text.matches(re.escape(word))) for text in self.parts.values())

    def touches_on(self, library: str) -> bool:
        """Whether it has a word of the library's name, other than its own libraries' words."""
        words = set(own_words(library)) - self._declared_words
        return not words or any(map(self.mentions, words))

    def imports(self, module: str) -> bool:
        return any(self._importers(module))

    def is_imported_only_outside(self, module: str, suffixes: tuple[str, ...]) -> bool:
        paths = set(self._importers(module))
        return self._is_whole and bool(paths) and not any(path.endswith(suffixes) for path in paths)

    def _importers(self, module: str) -> Iterator[str]:
        patterns = [form.format(re.escape(module)) for form in _IMPORT_OF.get(self._ecosystem, ())]
        for text, pattern in product(self.parts.values(), patterns):
            yield from (text.source_at(match.start()).path for match in text.matches(pattern))

    def lacks(self, suffixes: tuple[str, ...]) -> bool:
        """Whether it has code, but none of these kinds outside its tests."""
        of_a_kind = (path for path in self._paths if path.endswith(suffixes))
        return bool(self._paths) and all(map(is_test_code, of_a_kind))

    def _never_names(self, library: str) -> bool:
        """Only where its spelling in code is known, and all of the repository's code was read."""
        patterns = _spellings(self._ecosystem, library)
        is_known = bool(patterns and self._is_whole and self._repository.sources)
        return is_known and not any(any(self._repository.matches(pattern)) for pattern in patterns)

    @cached_property
    def path_words(self) -> set[str]:
        return set(words_of(" ".join(self._paths)))

    @cached_property
    def _declared_words(self) -> set[str]:
        return {word for name in self._declared for word in own_words(name)}

    @cached_property
    def _paths(self) -> set[str]:
        return set(filter(self._is_ours, self._code.paths(self._ecosystem)))

    @property
    def _is_whole(self) -> bool:
        return self._code.sample(self._ecosystem).is_whole

    @cached_property
    def _repository(self) -> Text:
        return Text(self._code.sample(self._ecosystem).sources)


def _spellings(ecosystem: str, library: str) -> list[str]:
    if ecosystem == "pypi":
        from nextlib.manifests.python.modules import modules_of

        # Settings name modules in strings, and `from google import genai` splits a name.
        return [re.escape(module.rpartition(".")[2]) for module in modules_of(library)]
    if ecosystem == "cargo":
        # Code calls sha-1 `sha1`, xml-rs `xml`, and a renamed crate what it likes, so one word is enough.
        return [word for word in re.findall("[A-Za-z]+", library) if word not in ("rs", "rust")][-1:]
    return [] if ecosystem == "maven" else [re.escape(library) + "[\"'`/]"]
