"""What the reader understood, in words."""

from collections.abc import Iterable
from dataclasses import dataclass, field


@dataclass
class Log:
    """`inspect` prints the `lines`, and a run's summary the `notes`. `note` adds a sentence to both."""

    lines: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def heading(self, text: str) -> None:
        self.lines += ["", text] if self.lines else [text]

    def detail(self, text: str) -> None:
        self.lines.append(f"  {text}")

    def note(self, text: str) -> None:
        self.detail(text)
        self.summarise(text)

    def summarise(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)


def some(values: Iterable[object], most: int = 6) -> str:
    """The first few values, and how many more there are."""
    texts = list(map(str, values))
    shown = ", ".join(text if len(text) <= 70 else f"{text[:67]}..." for text in texts[:most])
    return shown if len(texts) <= most else f"{shown} and {len(texts) - most:,} more"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"
