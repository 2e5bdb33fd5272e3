"""Every number that decides what users see, beside those that the starters learn."""

from collections.abc import Mapping

STRONG_CHANCE = 0.15
"""A starter's row is strong from this calibrated chance of adoption within a year."""
LEAST_CHANCE, SHORT_LIST = 0.02, 10
"""A grown checkout's short list ends at this chance: a row below it is likelier to be wrong than taken."""
BEARABLE_DOUBT = 0.3
"""A replacement, or a row that the code calls for, is worth this chance of its being wrong."""
PLUMBING_CHANCE = 0.1
"""Plumbing is listed from this chance, and is never strong, unless it is a successor."""
SUCCESSOR_ODDS = {"renamed": 2.2, "deprecated": 2.2, "unmaintained": 2.2, "new-line": 1.6, "superseded": 1.25}
"""The ranker cannot tell a library's first successor from the others, and underrates its odds this much."""
NEW_LINE_LEAD = 2
"""A new line takes the old one's place in a list once this many times as many applications adopt it."""
NEARLY_ALL = 0.85
"""Where this share of a library's applications declare another too, it neither brings that nor rivals it."""
FEWEST_SWITCHES, SWITCHED_SHARE, ONE_WAY = 10, 0.1, 4
"""A switch is common when this many made it, this share of all, and this many times those that went back."""
SWITCH_CHANCE = 0.08
"""Below this chance, a rival is not worth the trouble of a switch."""
CHORE_CHANCE, IMPORT_CHANCE = 0.02, 0.08
"""What a chance gains when the code does the library's job by hand, and when it imports it undeclared."""
FEWEST_OF_AN_IMPORT = 3
"""An undeclared import is taken for a public library if this many applications use that."""
CODE_SHARE = 1 / 3
"""The most of a list that the code may call for."""
GROWN = 15
"""With this many libraries, a project has shown what it is built around and what it has a call for."""
SOURCE_OF_A_LIBRARY = 5_000
"""As a sign of a project's maturity, this many characters of its source count as one library does."""
OUTNUMBERED = 4
"""Beside this many times as many libraries for Android, those for servers do not make a project one."""
FEWEST_OF_A_BUNDLE = 4
"""A tool that requires this many plug-ins sets them up, as react-scripts does."""
FEWEST_OF_A_KIT = 3
"""With this many of one group's libraries for one purpose, a project needs no telling of the others."""
HANDFUL, FEW = 5, 9
"""A firm count is of more than a handful of applications' lists, or more than a few of anything else."""
LEAST_LIFT, LEAST_SHARE = 1.25, 0.1
"""A starter's reason beats the base rate by this much. A firm one has this share, and more than a handful."""
RISING_SHARE, COMMON_MOVE = 0.4, 0.3
"""A library is rising when this share of its users are new; a move is common among this share of projects."""
USUAL_SHARE = 0.25
"""That this share of all applications use a tool is a firm reason by itself."""
SURE_CHANCE, BEYOND_SURE = 0.15, 0.5
"""The ranker overrates its surest rows, so only this share of a chance beyond the first figure counts."""
CALLED_FOR = {"applications": (0.6, 2.0), "recent": (0.7, 3.0), "whole": (0.8, 10.0)}
"""The share and the lift that show a project to want a library which is neither a tool nor an add-on."""
SMALL_SIZES, SMALL_PACE, FRAMED_PACE = (8, 20), 0.27, 0.36
"""A small project comes this far towards a grown one in a year; further if it is built on a framework."""
YOUNG_SIZES = (4, 8)
YOUNG_COMPANY, YOUNG_LIFT, YOUNG_TOOL, YOUNG_ADD_ON = 0.35, 0.3, 0.5, 0.6
"""What the smallest projects' lists favour, in log odds: their like's habits, lift, tools and add-ons."""
YOUNG_UNRELATED = 1.0
"""And what they hold against a feature or a utility that goes with none of their libraries."""
YOUNG_SAY = 0.5
"""The share of that favour that counts towards a chance too."""
OBSCURE = 2.0
"""Below this prominence, being rarer earns no more."""
NOVELTY_STRENGTH, NOVELTY_ADD_ON = 1.1, 1.5
"""At novelty 1, the log odds that a starter's row gains for being e times rarer, and for being an add-on."""
FEWEST_CANDIDATES, CANDIDATES_PER_ROW = 120, 6

# A list's variety: the most of it that one group of libraries may take.
GROUP_SHARE, USED_GROUP_SHARE, IN_HOUSE_GROUP_SHARE = 0.3, 0.4, 0.5
FEWEST_OF_A_GROUP = 2
MOST_APPLICATIONS = 6
"""Of a monorepo, the largest this many are advised."""
MINOR_SHARE, FEWEST_OF_A_PRODUCT = 0.3, 8
"""A side project has under this share of the product's libraries; in another ecosystem, also this few."""
SLIVER_FILES, SLIVER_SHARE = 15, 0.05
"""An ecosystem with fewer source files, and under this share of another's, is not the product's."""

# Reciprocal rank fusion of a team's model with the starter.
RANK_OFFSET, STARTER_WEIGHT, FILLER_WEIGHT = 5.0, 0.7, 0.25

# A team's reasons. A share is taken at its lower bound, so that the standard scales with the team's size.
FEWEST_PROJECTS = 2
"""No reason rests on fewer, and a served model reveals nothing that does."""
REASON_DEVIATIONS = 1.3
CLEAR_LIFT = 1.1
"""How far above the base rate a share must surely be."""
TEAM_HABIT = 0.5
"""A team's row is strong when this share of such projects surely uses it."""
TREND_WEIGHT = 0.5
"""The log of a team's adoptions over its drops counts this much against the log of a rank."""

CLEARLY_BETTER_KNOWN = 0.06
"""The lead in standing that settles which ecosystem a name is meant in."""

# What `check` reports.
ASSUMED_LANGUAGE = {"pypi": "3.9", "npm": "18", "maven": "8", "cargo": "1.80", "golang": "1.21"}
"""The lowest version that a project which names none is taken to run on."""
PINNED_PLUMBING = 3
"""A module that lists this many libraries which only arrive with its others pins indirect ones as a habit."""
FEWEST_DROPS, DROPS_PER_ADOPTION, DROPPED_SHARE, DROP_DEVIATIONS = 4, 2, 0.33, 1.0
"""A library is being dropped when this share of its applications has surely left it in three years."""
FEWEST_MOVES, DESTINATION_SHARE = 2, 0.3
"""A library is where they went if it took this many of those that left, and this share."""
MOST_PAIRINGS = 3
ADD_ON_SHARE, COMPANION_SHARE, COMPANION_LIFT = 0.15, 0.55, 2.0
"""The share of a new library's users that surely have another: one made for it, or any other."""

# Reading a need. Likenesses are cosines of word vectors.
UNRELATED_WORDS, SAME_WORD = 0.25, 0.9
RARE_WORD_WEIGHT = 1.0
SETTING_WEIGHT = 0.4
"""How much a framework's name, as in "rate limiting for Flask", counts towards the job that is meant."""
SURE_PURPOSE, LIKELY_PURPOSE, PURPOSE_TIE = 0.55, 0.45, 0.1
"""From these a description has a purpose: a public one, and an in-house one. It has those this close too."""
PURPOSES_COMPARED, PURPOSES_SEARCHED, PURPOSE_MARGIN = 24, 6, 7.0
MEMBERS, MOST_MEMBERS = 40, 120
"""The libraries that are considered of a purpose, and of the likeliest one."""
WELL_KNOWN = 0.45
"""From this standing, a name in a need is taken to be the library's."""
SEARCH_HITS, SEARCH_FAVOUR = 40, 2.0
LITTLE_USED = 0.15
"""Below this standing, a library's name alone is no reason to offer it."""

# Log odds of being a right answer: `benchmarks/finding.py --fit` gives both tables.
NEED_WEIGHTS = {
    "meaning": 5.1,
    "nearest phrase": 3.6,
    "shared phrase": 1.4,
    "shared title": 1.9,
    "need covered": 4.7,
    "broad purpose": -0.2,
    "no purpose": -2.8,
    "own meaning": 1.1,
    "own words": 1.6,
    "own detail": 1.9,
    "covered together": 3.9,
    "side purpose": -2.9,
    "inferred purpose": -2.1,
    "other purpose": -0.4,
}
MERIT_WEIGHTS = {
    "standing": 8.9,
    "momentum": 0.7,
    "no recent release": -0.5,
    "plumbing": -2.5,
    "part": -3.1,
    "old line": -0.6,
    "made for it": 2.9,
    "made for its framework": 1.9,
    "lacks its host": -2.3,
    "its platform": 3.0,
    "other platform": -2.0,
    "company": 1.1,
    "built on it": 1.5,
    "family": 0.7,
}
NOTHING_FITS, SURE_FIT = 7.5, 12.0
"""The confidence below which nothing answers a need, and that from which the first row surely does."""
STRANGE_WEIGHT, FAMILIAR_WORDS = 10.0, 4500
"""Confidence is relevance, less this for unanswered words that are not among the commonest in software."""
SLIP_LENGTHS = 5, 7, 10
"""From which a word may be a slip at all, may have a wrong letter, and may have two faults."""
EXTRA_WORD, MOST_EXTRA_WORDS = 1.2, 4
"""What it gains for each keyword past two, since no purpose has all the words of a long need."""
RELEVANCE_REACH = 7.0
"""No library further behind the most relevant one is considered."""
SURE_READING, CLOSE_READING = 10.0, 3.5
"""The score from which a need surely means a purpose, and how far behind another may be meant too."""
BACKED_SIDE = 0.5
"""What is left of the doubt about a side purpose where the library's own terms have a word of the need."""
BESIDE_THE_POINT = 0.3
"""A library that lacks this share of a need is no stand-in for a purpose that nothing serves."""
RELEVANCE_MARGIN, IN_HOUSE_MARGIN, STRONG_MARGIN, MOST_STRONG = 2.5, 3.0, 3.5, 5
"""How far behind the first a row may be: to be listed, to go first as an in-house one, and to be strong."""
SAME_PURPOSE_MARGIN, SAME_JOB_MARGIN = 6.0, 1.5
"""And to be doing the same job, with the first's purpose or without."""
ALREADY_MARGIN = 4.5
"""And for one of the project's own to be enough."""
RECENT = "2023"
"""A release date is a lower bound, so an older one is a hint against a library and no verdict."""
STACK_SAY, FRAMEWORK_SAY = 0.3, 0.7
"""The share of a library's fit that counts towards what a need means, and that of a framework's add-on."""
TEAM_WEIGHT = 1.0
"""Of the log of the team's projects that use a library."""
NOVELTY_WEIGHT, NICHE = 16.0, 0.35
"""What novelty 1 takes off a score for each unit of standing, and the standing below which it stops."""

# Log odds that a library's users move to another: `benchmarks/migrations.py --fit` gives the table.
LIKENESS_WEIGHTS = {
    "same purpose": 0.5,
    "shared purpose": 1.1,
    "inferred purpose": -1.8,
    "shared terms": 1.1,
    "shared name": 1.1,
    "same publisher": -0.4,
    "shared requirements": 0.4,
    "required by it": -0.1,
    "same host": 1.4,
    "other host": -0.6,
    "other platform": -0.7,
    "built on it": -0.2,
    "near purpose": 0.3,
    "same name": 1.0,
    "both modules": 0.2,
    "its modules' users went": 3.0,
    "its rivals' users went": 0.6,
    "users came from it": 0.3,
    "named like its successor": 0.9,
    "standing": 1.8,
    "applications": 2.2,
    "momentum": 0.1,
    "no recent release": 0.0,
    "plumbing": 0.0,
    "part": -0.3,
    "old line": 0.0,
}
MOVE_WEIGHT, FIT_WEIGHT = 1.5, 0.3
"""Of the log of those known to have made the move, and of a library's suitability for the project."""
CHANCE_MOVES = 0.5
"""Taken off a count of moves, since one drop and one adoption often coincide by chance."""
LOOKALIKE, LOOKALIKE_STANDING = 0.5, 0.4
"""The cosine and share of words from which descriptions are alike, and what standing adds to that."""
FAINT_LOOKALIKE, MOST_FAINT = 0.45, 3
MOST_MODULES, WELL_TRODDEN = 3, 0.5
"""The rows that one product may take, if this many users of other libraries went to those modules (a log)."""
MOST_PLUMBING, PLUMBING_DOUBT = 2, 1.0
"""The rows for what mostly arrives with other libraries, and what is taken off their log odds."""
NEIGHBOURS = 5
"""The libraries considered of each purpose close by."""
TWIN_LAG = 0.25
"""A fork this far behind in standing is no alternative."""
TWIN_OVERLAP = 0.5
"""Without a purpose in common, two libraries are alike if this much of their names and terms is."""


def weighed(signals: Mapping[str, float], weights: Mapping[str, float]) -> float:
    return sum(weights[name] * value for name, value in signals.items())
