"""The workshop's drafts, kept in the server's folder."""

import hashlib
import json
import secrets
import time
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from ..session.refusals import NotFound, TooMany
from ..session.saves.atomic import clear_leftovers, write_text
from ..session.saves.record import read_json
from ..session.session import log
from ..source.base.problems import RulesError
from .draft import Draft

FORMAT = 1
DRAFTS = 200


@dataclass
class Kept:
    draft: Draft
    name: str
    # Names the game or the served file that it was started from.
    started_from: str = ""
    # In seconds since 1970.
    changed: float = field(default_factory=time.time)
    identity: str = field(default_factory=lambda: secrets.token_hex(8))
    # Whether a tab that was out of date made it, so as to overwrite nothing.
    is_a_fork: bool = False

    @property
    def version(self) -> str:
        return _version(self.draft)


def _version(draft: Draft) -> str:
    return hashlib.sha256(json.dumps([draft.text, draft.house_rules]).encode()).hexdigest()[:16]


class Drafts:
    """Its methods write to the disk, and must be called one at a time."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._kept: dict[str, Kept] = {}
        clear_leftovers(folder)
        for path in folder.glob("*.json"):
            try:
                self._kept[path.stem] = _read(path)
            except (RulesError, TypeError, KeyError, ValueError):
                log.error("%s is damaged, or is from a later cardrules. It is left as it is.", path)

    @property
    def newest_first(self) -> list[Kept]:
        return sorted(self._kept.values(), key=lambda kept: -kept.changed)

    def get(self, identity: str) -> Kept:
        if identity not in self._kept:
            raise NotFound("There is no such draft. It may have been deleted.")
        return self._kept[identity]

    def free_title(self, title: str) -> str:
        taken = {kept.name for kept in self._kept.values()}
        titles = [title, *(f"{title} {number}" for number in range(2, len(taken) + 2))]
        return next(one for one in titles if one not in taken)

    def add(self, kept: Kept) -> Kept:
        if len(self._kept) >= DRAFTS:
            raise TooMany(f"There are already {DRAFTS} drafts. Delete one first.")
        return self._write(kept)

    def save(self, identity: str, version: str, text: str, house_rules: list[str]) -> Kept:
        """If the draft has changed since that version, or is gone, this becomes a new one."""
        old = self._kept.get(identity) or self._deleted(identity)
        draft = replace(old.draft, text=text, house_rules=house_rules)
        new = replace(old, draft=draft, name=draft.name, changed=time.time())
        if identity in self._kept and old.version in (version, new.version):
            return self._write(new)
        forks = (kept for kept in self._kept.values() if kept.is_a_fork and kept.draft == draft)
        fork = replace(new, identity=secrets.token_hex(8), is_a_fork=True)
        return next(forks, None) or self.add(fork)

    def delete(self, identity: str) -> None:
        """The file is only renamed, so that a slip of the finger loses nothing."""
        path = self._path(self.get(identity).identity)
        path.replace(path.with_suffix(".deleted"))
        del self._kept[identity]

    def _deleted(self, identity: str) -> Kept:
        for path in self.folder.glob("*.deleted"):
            if path.stem == identity:
                return _read(path)
        return Kept(Draft(""), "")

    def _path(self, identity: str) -> Path:
        return self.folder / f"{identity}.json"

    def _write(self, kept: Kept) -> Kept:
        record = {"format": FORMAT, **asdict(kept)}
        self.folder.mkdir(exist_ok=True)
        write_text(self._path(kept.identity), json.dumps(record, ensure_ascii=False, indent=1))
        self._kept[kept.identity] = kept
        return kept


def _read(path: Path) -> Kept:
    record = dict(read_json(path))
    if record.pop("format") != FORMAT:
        raise ValueError
    record |= {"draft": Draft(**record["draft"]), "identity": path.stem}
    kept = Kept(**record)
    draft = kept.draft
    texts = [kept.name, kept.started_from, draft.text, draft.game, draft.origin, draft.folder]
    if not all(isinstance(text, str) for text in (*texts, *draft.house_rules)):
        raise ValueError
    return replace(kept, changed=float(kept.changed))
