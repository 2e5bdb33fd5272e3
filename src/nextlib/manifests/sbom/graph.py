"""An SBOM's graph, whatever its format."""

from collections import defaultdict
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Component:
    name: str
    purl: str
    is_dev: bool = False
    is_part: bool = False
    """A module or lock file of the subject, which scanners put between it and its dependencies."""


@dataclass
class Graph:
    subjects: list[str] = field(default_factory=list)
    components: dict[str, Component] = field(default_factory=dict)
    edges: defaultdict[str, dict[str, bool]] = field(default_factory=lambda: defaultdict(dict))
    """What each component needs, and whether only for development."""

    def link(self, dependant: str, dependency: str, *, dev: bool = False) -> None:
        self.edges[dependant][dependency] = self.edges[dependant].get(dependency, True) and dev

    def direct(self) -> tuple[dict[str, bool], set[str]]:
        """The direct dependencies, each with whether it is for development; and the subject's own parts."""
        direct: dict[str, bool] = {}
        own = set(self.subjects)
        parts = list(self.subjects)
        for part in parts:
            for ref, dev in self.edges.get(part, {}).items():
                if ref in own:
                    continue
                if ref in self.components and self.components[ref].is_part:
                    own.add(ref)
                    parts.append(ref)
                else:
                    direct[ref] = direct.get(ref, True) and dev
        return direct, own
