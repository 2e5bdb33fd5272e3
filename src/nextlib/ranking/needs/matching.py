"""The libraries that may answer a need, and how nearly each does."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from nextlib.catalogue import Catalogue, Library, Purpose
from nextlib.catalogue.layout import name_words
from nextlib.ecosystems import group_of
from nextlib.ranking import thresholds
from nextlib.ranking.knowledge import Knowledge
from nextlib.ranking.likeness import neighbours
from nextlib.ranking.needs.meanings import Vectors, load_meanings
from nextlib.ranking.needs.need import Need, frameworks_in
from nextlib.ranking.needs.readings import Reading, Taxonomy, reading_of
from nextlib.ranking.needs.words import words_in
from nextlib.ranking.relations import has_a_job, is_framework

_NAME = r"(@?\w[\w./:-]*\w)"
_LEAVING = re.compile(
    rf"\b(?:(?:alternative|replacement|substitute|successor)s? (?:to|for|of)"
    rf"|replace|instead of|(?<!d )like|\w+er than) {_NAME}"
    rf"|(?<!\S){_NAME} (?:alternative|replacement)s?\b(?! (?:to|for|of)\b)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Answer:
    """A library, and one way in which it may answer the need."""

    entry: Library
    purpose: Purpose | None
    signals: Mapping[str, float]
    words: tuple[str, ...]
    """The need's keywords that its own name or terms have."""
    met: Vectors
    """How well it has each keyword, by those words or by the purpose."""
    strange: float
    """The share of the need that it lacks, in words that are seldom about software."""

    @cached_property
    def relevance(self) -> float:
        return thresholds.weighed(self.signals, thresholds.NEED_WEIGHTS)

    @property
    def confidence(self) -> float:
        """A feed reader may be the most relevant to "feed my goldfish", and still no answer."""
        extra_words = min(max(len(self.met) - 2, 0), thresholds.MOST_EXTRA_WORDS)
        return self.relevance - thresholds.STRANGE_WEIGHT * self.strange + thresholds.EXTRA_WORD * extra_words


@lru_cache(16)
def taxonomy_of(catalogue: Catalogue) -> Taxonomy:
    return Taxonomy(catalogue.purposes, load_meanings())


class Matcher:
    """One need, in one ecosystem."""

    def __init__(self, text: str, knowledge: Knowledge) -> None:
        self._knowledge, catalogue = knowledge, knowledge.catalogue
        self._taxonomy = taxonomy_of(catalogue)
        self._leaving: set[str] = set()
        text = _LEAVING.sub(self._as_a_purpose, text)
        self._frameworks = frameworks = load_meanings().frameworks.get(knowledge.ecosystem or "", {})
        if (alone := knowledge.get(frameworks.get(text.strip().lower(), ""))) and alone.purpose:
            text, frameworks = f"{text} {alone.purpose.name}", {}
        self.need = Need(text, load_meanings(), frameworks, self._is_a_term)
        self.readings = self._taxonomy.readings(self.need) if self.need.keywords else []

    def answers(
        self, also: Sequence[Library] = (), is_wanted: Callable[[Library], bool] = lambda _: True
    ) -> list[Answer]:
        """Every way in which a public library, an in-house one or one of `also` may answer it."""
        if not self.need.keywords:
            return []
        public = {entry.name: entry for entry in self._public()}
        entries = {name: self._with_its_host(entry) for name, entry in public.items()}
        entries |= {entry.name: entry for entry in also} | self._in_house()
        wanted = [entry for entry in entries.values() if entry.name not in self._leaving and is_wanted(entry)]
        found = self._compared(wanted)
        return [answer for answer in found if not self._is_beside_the_point(answer)]

    def standard(self, purpose: Purpose | None) -> str | None:
        """What the standard library has for what the need surely means, or else for the purpose.

        The two differ where the standard library does the job so well that few libraries do.
        """
        ecosystem, first = self._knowledge.ecosystem or "", self._sure_reading
        purposes = (first.purpose if first else None, purpose)
        return next(
            (each.standard[ecosystem] for each in purposes if each and ecosystem in each.standard), None
        )

    @property
    def _sure_reading(self) -> Reading | None:
        return next((each for each in self.readings[:1] if each.score >= thresholds.SURE_READING), None)

    @cached_property
    def _unserved(self) -> Reading | None:
        """What the need surely means, if the ecosystem has no library for that or anything close."""
        first = self._sure_reading
        if not (first and first.purpose):
            return None
        close = (
            each.purpose for each in self.readings if each.score >= first.score - thresholds.CLOSE_READING
        )
        jobs = (*(each.name for each in close if each), *neighbours(first.purpose.name))
        return None if any(self._knowledge.catalogue.with_purpose(job, 1) for job in jobs) else first

    def _is_beside_the_point(self, answer: Answer) -> bool:
        """Where nothing reads DICOM files, what reads INI files is not the next best thing."""
        if self._unserved is None or answer.purpose == self._unserved.purpose:
            return False
        lacks = float((1 - answer.met) @ (self._unserved.met * self.need.shares))
        return lacks >= thresholds.BESIDE_THE_POINT

    def _with_its_host(self, entry: Library) -> Library:
        """An add-on that nobody has labelled still shows its framework in its name."""
        if entry.hosts or (entry.purpose and not entry.is_inferred):
            return entry
        spoken = " ".join(word.rstrip("0123456789") for word in name_words(entry.name))
        hosts = [name for name in frameworks_in(f"for {spoken}", self._frameworks).values() if name]
        built_around = [each for each in self._knowledge.many(hosts).values() if is_framework(each)]
        return replace(entry, hosts=((built_around[0].name,),)) if built_around else entry

    def _as_a_purpose(self, mention: re.Match[str]) -> str:
        """Whoever wants "an alternative to moment" wants dates and times, and not moment."""
        entry = self._knowledge.get(self._knowledge.catalogue.spelling((mention[1] or mention[2]).lower()))
        if not (entry and entry.purpose and has_a_job(entry) and entry.standing >= thresholds.WELL_KNOWN):
            return mention[0]
        self._leaving.add(entry.name)
        return entry.purpose.name

    def _is_a_term(self, word: str) -> bool:
        ours = (
            f"{name} {self._knowledge.about.get(name, '')}" for name in self._knowledge.in_house_libraries
        )
        hits = self._knowledge.catalogue.search([word], 1, favour=thresholds.SEARCH_FAVOUR)
        is_used = any(entry.standing > thresholds.LITTLE_USED for entry, _ in hits)
        return is_used or any(word in text.lower() for text in ours)

    def _public(self) -> list[Library]:
        catalogue = self._knowledge.catalogue
        hits = catalogue.search(self.need.keywords, thresholds.SEARCH_HITS, favour=thresholds.SEARCH_FAVOUR)
        found, scores = [entry for entry, _ in hits], list[float]()
        for reading in self.readings:
            is_far = scores and reading.score < scores[0] - thresholds.PURPOSE_MARGIN
            if is_far or len(scores) == thresholds.PURPOSES_SEARCHED:
                break
            limit = thresholds.MEMBERS if scores else thresholds.MOST_MEMBERS
            if reading.purpose and (members := catalogue.with_purpose(reading.purpose, limit)):
                found += members
                scores.append(reading.score)
        return [entry for entry in found if not self._knowledge.is_in_house(entry.name)]

    def _in_house(self) -> dict[str, Library]:
        """Where the policy gives one no purpose, its description does."""
        knowledge = self._knowledge
        names = knowledge.in_house_libraries
        entries = knowledge.many(names)
        described = [entries.get(name) or knowledge.blank(name) for name in names]
        # The organisation's own name is in most of them, and says nothing.
        prefixes = Counter(word for entry in described for word in name_words(group_of(entry.name)))
        texts = [[word for word in own_words(entry) if prefixes[word] < 2] for entry in described]
        found = {entry.name: entry for entry in described}
        for entry, purposes in zip(
            described, self._taxonomy.nearest(texts, thresholds.LIKELY_PURPOSE), strict=True
        ):
            if purposes and entry.purpose is None:
                also = tuple(each.name for each in purposes[1:])
                found[entry.name] = replace(entry, purpose=purposes[0], also=also, is_inferred=True)
        return found

    def _compared(self, entries: Sequence[Library]) -> Iterator[Answer]:
        need = self.need
        by_purpose = {reading.purpose.name: reading for reading in self.readings if reading.purpose}
        own = need.nearness([own_words(entry) for entry in entries])
        for at, entry in enumerate(entries):
            met = own.met[at]
            signals = {
                "own meaning": float(own.cosine[at]),
                "own words": float(met @ need.shares),
            }
            words = tuple(np.compress(met > thresholds.SAME_WORD, need.keywords).tolist())
            purposes = [entry.purpose.name, *entry.also] if entry.purpose else entry.also
            readings: list[Reading] = [by_purpose[name] for name in purposes if name in by_purpose]
            if words:
                readings.append(reading_of(None, signals["own meaning"], need, own, slice(at, at + 1)))
            doubt = thresholds.BACKED_SIDE if words else 1.0
            for reading in readings:
                is_its_own, together = reading.purpose == entry.purpose, np.maximum(met, reading.met)
                more = {
                    "covered together": float(together @ need.shares),
                    "own detail": float(met * (1 - reading.titled) @ need.shares),
                    "side purpose": doubt * (reading.purpose is not None and not is_its_own),
                    "inferred purpose": float(entry.is_inferred and is_its_own),
                    "other purpose": float(reading.purpose is None and has_a_job(entry)),
                }
                strange = float((1 - together) @ need.strange_shares)
                yield Answer(
                    entry, reading.purpose, {**reading.signals, **signals, **more}, words, together, strange
                )


def own_words(entry: Library) -> list[str]:
    return words_in(" ".join([*name_words(entry.name), *entry.terms]))
