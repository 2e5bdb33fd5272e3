"""All that is publicly known of one ecosystem's libraries."""

from dataclasses import dataclass

from nextlib.advice.labels import Labels, labels_of
from nextlib.advice.retirements import Retirements, retirements_of
from nextlib.advice.sources import Source


def multiplatform_name(ecosystem: str | None, library: str) -> str | None:
    """The common name of a Kotlin Multiplatform library, given that of its JVM artifact."""
    return library.removesuffix("-jvm") if ecosystem == "maven" and library.endswith("-jvm") else None


@dataclass(frozen=True)
class Catalogue:
    """Wildcard labels speak only of public names: `*-loader` says nothing of a team's `config-loader`."""

    ecosystem: str | None
    starter: Source | None

    @property
    def labels(self) -> Labels:
        return labels_of(self.ecosystem)

    @property
    def retirements(self) -> Retirements:
        return retirements_of(self.ecosystem)

    def in_starter(self, library: str) -> bool:
        return self.starter is not None and library in self.starter

    def is_public(self, library: str) -> bool:
        return self.in_starter(library) or library in self.labels.purposes.exact

    def is_internal(self, library: str) -> bool:
        return self.is_public(library) and library in self.labels.internal

    def is_grouped(self, library: str) -> bool:
        """Whether the table lists the library's alternatives."""
        return self.labels.purposes.exact.get(library) in self.labels.members

    def other_names(self, library: str) -> list[str]:
        """What stands for the library in a model."""
        common = multiplatform_name(self.ecosystem, library)
        return [common] if common else self.retirements.other_names(library)

    def purpose(self, library: str) -> str | None:
        return self.labels.purposes.get(library) if self.is_public(library) else None

    def scope(self, source: Source, column: int) -> str | None:
        """By the counts, except that a public corpus is full of tools that run other tools."""
        if source.is_starter and self.purpose(source.libraries[column]) in self.labels.development:
            return "dev"
        return source.scope(column)

    def why_no_model(self) -> str:
        if self.ecosystem is None:
            return "No ecosystem knows these names. Check the spelling, or name the ecosystem."
        if self.starter is not None:
            return f"This model holds no {self.ecosystem} libraries."
        return (
            f"There is no starter for {self.ecosystem}. Train a model on your own repositories: "
            "nextlib collect FOLDER -o usage.csv; nextlib train usage.csv -o team.nextlib; "
            "nextlib recommend --model team.nextlib"
        )
