"""From all that may answer a need to the few worth offering, in order."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from nextlib.catalogue import Library, Purpose
from nextlib.ranking import thresholds
from nextlib.ranking.likeness import neighbours
from nextlib.ranking.merit import Fit, health, is_current
from nextlib.ranking.needs.matching import Answer
from nextlib.ranking.relations import major_line


@dataclass(frozen=True)
class Offer:
    answer: Answer
    score: float
    does_the_job: bool
    """Whether it does what the best answer does, and not just something near."""
    is_ours: bool
    """In-house or preferred by the policy, and so ahead of the rest."""


@dataclass
class Choices:
    purpose: Purpose | None = None
    is_sure: bool = False
    offers: list[Offer] = field(default_factory=list)
    present: list[Library] = field(default_factory=list)
    """The project's own libraries that answer the need."""
    held_back: list[Library] = field(default_factory=list)
    """Those that would have come first, were they not retired or ruled out by the policy."""
    foreign: list[Library] = field(default_factory=list)
    """Those for another stack."""


def choose(answers: Sequence[Answer], fit: Fit, novelty: float) -> Choices:
    knowledge, fitting = fit.stack.knowledge, _fitting(answers, fit)
    if not fitting:
        return Choices()
    # A large project has a friend for every purpose, so its stack has less say in what the need means
    # than in which library should do it.
    suits = {
        each.entry.name: 0 if fit.has(each.entry.name) else fit.suitability(each.entry) for each in fitting
    }

    def score_of(answer: Answer, has_full_say: bool = False) -> float:
        suitability = suits[answer.entry.name]
        say = thresholds.FRAMEWORK_SAY if fit.is_for_its_framework(answer.entry) else thresholds.STACK_SAY
        say = 1 if has_full_say or suitability < 0 else say
        return (
            answer.relevance
            + thresholds.weighed(health(answer.entry), thresholds.MERIT_WEIGHTS)
            + say * suitability
        )

    best = max(fitting, key=score_of)
    choices = Choices(best.purpose, best.confidence >= thresholds.SURE_FIT)
    scored = [
        (score_of(each, _does_the_job(each, best) or _is_next_door(each, best, fit)), each)
        for each in fitting
    ]
    present: list[Answer] = []
    for score, each in sorted(scored, key=lambda pair: (-pair[0], pair[1].entry.name)):
        entry, does_the_job = each.entry, _does_the_job(each, best)
        reach = (
            thresholds.SAME_PURPOSE_MARGIN if _is_next_door(each, best, fit) else thresholds.RELEVANCE_MARGIN
        )
        if not does_the_job and each.relevance < best.relevance - reach:
            continue
        if fit.has(entry.name):
            present += [each] if does_the_job else []
        elif fit.is_foreign(entry):
            choices.foreign.append(entry)
        elif knowledge.objection(entry.name) or not is_current(entry):
            choices.held_back += [entry] if does_the_job and not choices.offers else []
        else:
            fame = novelty * thresholds.NOVELTY_WEIGHT * max(entry.standing, thresholds.NICHE)
            choices.offers.append(Offer(each, score - fame, does_the_job, _is_ours(each, best, fit)))
    choices.present = _enough(present, best)
    # Novelty reaches for a rarer library, never for a less fitting one.
    choices.offers.sort(
        key=lambda each: (not each.is_ours, novelty > 0 and not each.does_the_job, -each.score)
    )
    return choices


def _enough(present: Sequence[Answer], best: Answer) -> list[Library]:
    """To say that the project needs nothing more takes a closer match than to list a library."""
    least = best.relevance - thresholds.ALREADY_MARGIN
    enough = {each.entry.name: each.entry for each in present if each.relevance >= least}
    return [entry for entry in enough.values() if entry.part_of not in enough]


def _fitting(answers: Sequence[Answer], fit: Fit) -> list[Answer]:
    """Each library that is relevant enough, once. No fame makes up for doing another job."""
    nearest = {each.entry.name: each for each in sorted(answers, key=lambda each: each.relevance)}
    sound = [
        each
        for each in nearest.values()
        if each.confidence >= thresholds.NOTHING_FITS and not _is_a_namesake(each, fit)
    ]
    least = max((each.relevance for each in sound), default=0) - thresholds.RELEVANCE_REACH
    near = [each for each in sound if each.relevance >= least]
    return [each for each in near if fit.has(each.entry.name) or not _is_overtaken(each.entry, near)]


def _is_overtaken(entry: Library, answers: Sequence[Answer]) -> bool:
    """Whether a later major line of it is used as much."""
    line, major = major_line(entry)
    later = (each.entry for each in answers if each.entry.name.startswith(line))
    return any(
        (other := major_line(each))[0] == line and other[1] > major and each.standing >= entry.standing
        for each in later
    )


def _does_the_job(answer: Answer, best: Answer) -> bool:
    behind = best.relevance - answer.relevance
    if answer.purpose and answer.purpose == best.purpose and not answer.purpose.is_broad:
        return behind <= thresholds.SAME_PURPOSE_MARGIN
    return behind <= thresholds.SAME_JOB_MARGIN and (answer.purpose is None or answer.purpose == best.purpose)


def _is_close(answer: Answer, best: Answer) -> bool:
    """Whether it does nearly the job, as JWT middleware does for JSON Web Tokens."""
    return bool(answer.purpose and best.purpose and answer.purpose.name in neighbours(best.purpose.name))


def _is_next_door(answer: Answer, best: Answer, fit: Fit) -> bool:
    """Nearly the job is enough in an add-on or an in-house library."""
    is_at_home = bool(answer.entry.hosts) or not fit.stack.knowledge.is_public(answer.entry.name)
    return is_at_home and _is_close(answer, best)


def _is_ours(answer: Answer, best: Answer, fit: Fit) -> bool:
    knowledge, name = fit.stack.knowledge, answer.entry.name
    if best.purpose and name in knowledge.preferred(best.purpose.name):
        return True
    is_near = (
        _does_the_job(answer, best)
        or _is_close(answer, best)
        or answer.relevance >= best.relevance - thresholds.IN_HOUSE_MARGIN
    )
    return is_near and not knowledge.is_public(name)


def _is_a_namesake(answer: Answer, fit: Fit) -> bool:
    """Whether nothing speaks for a little-used library but its name."""
    entry = answer.entry
    is_obscure = entry.standing < thresholds.LITTLE_USED and fit.stack.knowledge.is_public(entry.name)
    return is_obscure and answer.purpose is None and not entry.terms and not fit.has(entry.name)
