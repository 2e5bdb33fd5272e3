"""The libraries that are described like another."""

from collections.abc import Iterator

from nextlib.catalogue import Library
from nextlib.ecosystems import ECOSYSTEMS, group_of
from nextlib.ranking import thresholds
from nextlib.ranking.knowledge import Knowledge
from nextlib.ranking.likeness import hosts_of, is_a_piece
from nextlib.ranking.needs.matching import Matcher, own_words, taxonomy_of
from nextlib.ranking.needs.words import words_in
from nextlib.ranking.relations import has_a_job, has_publisher


def lookalikes(old: Library, knowledge: Knowledge) -> Iterator[tuple[Library, str]]:
    """Best first, each with what the two have in common. Faint ones serve only for want of others."""
    catalogue, words = knowledge.catalogue, _telling_words(old)
    if old.ecosystem in ECOSYSTEMS and ECOSYSTEMS[old.ecosystem].subject_of_stubs(old.name):
        return
    likely = old.purpose if has_a_job(old) else None
    if likely is None and old.terms:  # a name alone is too little to guess from
        is_ours = knowledge.status(old.name) == "private"
        least = thresholds.LIKELY_PURPOSE if is_ours else thresholds.SURE_PURPOSE
        likely = next(iter(taxonomy_of(catalogue).nearest([words], least)[0]), None)
    kin = [
        each
        for job in (old.purpose, likely)
        if job
        for each in catalogue.with_purpose(job, thresholds.MEMBERS)
    ]

    def is_wanted(new: Library) -> bool:
        may_do_the_job = not has_a_job(old) or new.purpose == likely
        return may_do_the_job and new.name != old.name and _may_compete(old, new)

    near: dict[str, tuple[float, Library, str]] = {}
    far: dict[str, tuple[float, Library, str]] = {}
    for answer in Matcher(" ".join(words), knowledge).answers(kin, is_wanted):
        new, cosine = answer.entry, answer.signals["own meaning"]
        if has_a_job(new) and likely and new.purpose == likely:
            cosine, why, is_near = (
                max(cosine, thresholds.LOOKALIKE),
                f"both seem to be for {likely.name}",
                True,
            )
        elif answer.words and not has_a_job(old):
            why = f"both descriptions have {', '.join(answer.words)}"
            is_near = min(cosine, answer.signals["own words"]) >= thresholds.LOOKALIKE
        else:
            continue
        is_faint = bool(old.terms) and len(answer.words) > 1 and cosine >= thresholds.FAINT_LOOKALIKE
        if is_near or is_faint:
            (near if is_near else far)[new.name] = (
                cosine + thresholds.LOOKALIKE_STANDING * new.standing,
                new,
                why,
            )
    best = sorted((near or far).values(), key=lambda each: (-each[0], each[1].name))
    for _, new, why in best if near else best[: thresholds.MOST_FAINT]:
        yield new, why


def _telling_words(entry: Library) -> list[str]:
    """Every plug-in for flake8 says "flake8" and "plugin", whatever it does."""
    words = own_words(entry)
    if entry.purpose is None or has_a_job(entry):
        return words
    shared = words_in(" ".join([entry.purpose.name, *hosts_of(entry)]))
    return [word for word in words if word not in shared] or words


def _are_kin(one: Library, other: Library) -> bool:
    if one.repository and one.repository == other.repository:
        return True
    outer, inner = sorted((f"{group_of(each.name)}." for each in (one, other)), key=len)
    return has_publisher(one.name) and inner.startswith(outer)


def _may_compete(old: Library, new: Library) -> bool:
    """One publisher's libraries, and those built on each other, are described alike but do different jobs."""
    is_layered = is_a_piece(old, new) or old.name in new.requires or new.name in old.requires
    shares_a_host = not hosts_of(old).isdisjoint(hosts_of(new))
    if is_layered or _are_kin(old, new) or (new.hosts and not shares_a_host):
        return False
    # Even a broad purpose rules out the libraries of another, and those of which little is known.
    is_open = not new.purpose and (shares_a_host or (bool(new.terms) and not old.hosts))
    return old.purpose in (None, new.purpose) or is_open
