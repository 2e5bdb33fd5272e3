"""Running the rules, and making one finding of each cause."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from nextlib.advice.check.kinship import publisher_of
from nextlib.advice.check.results import Finding, Place, tally
from nextlib.advice.check.rule import Fault, Rule
from nextlib.advice.check.rules import RULES, being_dropped, malicious, misspelt, retired, superseded
from nextlib.advice.check.subject import Subject, Use
from nextlib.advice.facts import facts_of
from nextlib.advice.situation import Situation
from nextlib.ecosystems import group_of

Faults = Mapping[tuple[Rule, str], Sequence[Fault]]
"""By rule and library, in the order of the rules."""

_SPEAK_OF_FAMILIES = (retired.RULE, superseded.RULE, being_dropped.RULE)
_FALSE_OF_A_NAMESAKE = (malicious.RULE, misspelt.RULE, retired.RULE)
_UNLESS_IN_HOUSE = " If your private registry has a package of its own by this name, list it under in-house."


def faults_in(subject: Subject, rules: Iterable[Rule] = RULES) -> Faults:
    found: dict[tuple[Rule, str], list[Fault]] = defaultdict(list)
    for rule in rules:
        for fault in rule.faults(subject):
            found[rule, fault.use.name].append(fault)
    return dict(found)


def gravest(faults: Faults) -> Faults:
    """Without those of rules that give way to an earlier one."""
    first: dict[str, Rule] = {}
    return {
        (rule, name): listed
        for (rule, name), listed in faults.items()
        if first.setdefault(name, rule) is rule or not rule.gives_way
    }


def findings_of(faults: Faults, subject: Subject) -> list[Finding]:
    """Those that are dismissed too."""
    return [_finding(*cause, subject) for cause in _causes(faults, subject)]


def closing_line(situation: Situation, most_corrections: int | None = None) -> list[str]:
    """What `recommend` says when `check` has an error or a warning. It asks no service."""
    subject = Subject(situation)
    subject.strangers = subject.strangers[:most_corrections]
    faults = gravest(faults_in(subject, (rule for rule in RULES if rule.severity != "note")))
    count = tally(rule.severity for rule, _, dismissal in _causes(faults, subject) if dismissal is None)
    return [f"Run nextlib check: it finds {count} in these libraries."] if count else []


def _causes(faults: Faults, subject: Subject) -> Iterator[tuple[Rule, list[Fault], str | None]]:
    """Each with the reason for which it is dismissed. To dismiss a family's first library dismisses all."""
    families = defaultdict(list)
    for rule, name in faults:
        families[rule, _family(rule, name, faults, subject)].append(name)
    for (rule, _), names in families.items():
        names.sort(key=lambda name: _prominence(name, subject))
        by_reason: dict[str | None, list[Fault]] = defaultdict(list)
        for name in names:
            reason = _dismissal(rule, name, subject) or _dismissal(rule, names[0], subject)
            by_reason[reason] += sorted(faults[rule, name], key=lambda fault: _nearness(fault.use))
        yield from ((rule, listed, reason) for reason, listed in by_reason.items())


def _family(rule: Rule, name: str, faults: Faults, subject: Subject) -> tuple[object, ...]:
    """Parts and add-ons go with their library, and one publisher's that moved to one place go together."""
    if rule not in _SPEAK_OF_FAMILIES or name not in subject.entries:
        return (name,)
    entry = subject.entries[name]
    wholes = (entry.part_of, *(group[0] for group in entry.hosts if len(group) == 1))
    name = next((whole for whole in wholes if whole and (rule, whole) in faults), name)
    if instead := faults[rule, name][0].use_instead:
        return group_of(name), group_of(instead[0]) if publisher_of(name) else instead[0]
    return (name,)


def _prominence(name: str, subject: Subject) -> tuple[bool, float, str]:
    entry = subject.entries.get(name) or subject.knowledge.blank(name)
    return bool(entry.part_of or entry.hosts), -entry.standing, name


def _nearness(use: Use) -> tuple[bool, int, str]:
    return use.is_dev, (use.file or "").count("/"), use.file or ""


def _dismissal(rule: Rule, name: str, subject: Subject) -> str | None:
    latest_first = reversed(subject.dismissals.get(rule.code, ()))
    return next((reason for names, reason in latest_first if name in names), None)


def _finding(rule: Rule, faults: Sequence[Fault], dismissal: str | None, subject: Subject) -> Finding:
    first, situation = faults[0], subject.situation
    use, at_hand = first.use, situation.modules[first.use.module]
    instead = sorted(
        first.use_instead, key=lambda name: (not subject.is_preferred(name), name not in at_hand)
    )
    scope = "dev" if use.is_dev else "runtime"
    wanted = [] if at_hand.intersection(instead[:1]) else [name for name in instead if name not in at_hand]
    facts = (
        facts_of(name, situation, scope=scope, module=use.module, is_for_build=use.is_for_build)
        for name in wanted
    )
    places = dict.fromkeys(Place(each.use.name, each.use.file, each.use.line) for each in faults)
    may_be_ours = subject.has_private_index and rule in _FALSE_OF_A_NAMESAKE
    return Finding(
        code=rule.code,
        severity=rule.severity,
        library=use.name,
        ecosystem=situation.ecosystem,
        file=use.file,
        line=use.line,
        message=first.message + (_UNLESS_IN_HOUSE if may_be_ours else ""),
        use_instead=tuple(dict.fromkeys(filter(None, (first.standard, *instead)))),
        standard=first.standard,
        install=tuple(each["install"] for each in facts if each["public"] and each["install"]),
        also=tuple(places)[1:],
        dismissal=dismissal,
    )
