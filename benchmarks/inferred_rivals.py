"""How the rivals inferred from each starter's counts compare with the model-labelled table.

Every library that the table groups with another in the starter is asked about. An answer is right
where it has the same purpose, and is not judged where it has no label.
"""

from tables import print_markdown

from nextlib.advice.labels import labels_of
from nextlib.advice.rivals import rivals_of
from nextlib.advice.sources import STARTERS, load_starter


def measure(ecosystem: str) -> list[object]:
    starter, labels = load_starter(STARTERS, ecosystem), labels_of(ecosystem)
    assert starter is not None
    groups = ([name for name in names if name in starter] for names in labels.members.values())
    asked = [name for group in groups if len(group) > 1 for name in group]
    answered = right = wrong = unlabelled = 0
    for library in asked:
        rivals = rivals_of(starter.recommender.counts, starter.index[library])
        purposes = [labels.purposes.get(starter.libraries[pair.rival]) for pair in rivals]
        same = purposes.count(labels.purposes.get(library))
        answered += bool(rivals)
        right += same
        unlabelled += purposes.count(None)
        wrong += len(purposes) - same - purposes.count(None)
    return [ecosystem, len(asked), answered, right, wrong, unlabelled]


if __name__ == "__main__":
    header = ("Starter", "Asked", "Given an answer", "Right", "Wrong", "Not labelled")
    print_markdown(header, (measure(path.stem) for path in sorted(STARTERS.glob("*.nextlib"))))
