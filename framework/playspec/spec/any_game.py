"""What is particular to a mod with `extends: any`, as it is merged."""

from __future__ import annotations

from playspec.errors import Location, Source, SpecError, error_at
from playspec.spec.declarations import declarations
from playspec.spec.nodes import Map, Text

ANY_GAME = "any"

_ANY_HAND = "any hand"


def unsuited(mod: str, game: str, reason: str, where: Location) -> SpecError:
    return error_at(where, f"The mod '{mod}' does not suit {game}: {reason}.", "unsuited-mod")


def refuse_namesakes(document: Map, game: Map, mod: str, files: list[Source]) -> None:
    """It cannot know what a game means by a name, so it would change a stranger's rule."""
    theirs = {(each.topic == "Player", each.name): each.name for each in declarations(game)}
    for each in declarations(document):
        found = theirs.get((each.topic == "Player", each.name))
        if found and found.where.source in files and (each.topic, each.name) != ("phases", "main"):
            reason = f"it has its own '{found}', at {found.where}. Rename the mod's"
            raise unsuited(mod, str(game["name"]), reason, each.name.where)


def refuse_shared_libraries(
    document: Map, settings: Map, game: Map, mod: str, files: list[Source]
) -> None:
    """Its settings would take the place of the game's."""
    for key, _ in document.entries("use"):
        if (found := settings.section("use").key(key)).where.source in files:
            reason = f"it uses '{key}' too, at {found.where}. Use the mod's under another name"
            raise unsuited(mod, str(game["name"]), reason, key.where)


def spell_out_hands(document: Map, game: Map, mod: str) -> None:
    """`any hand` stands for each field of a player that some see and others do not."""
    fields, theirs = (
        each.section("components").section("Player").section("fields") for each in (document, game)
    )
    if _ANY_HAND not in fields:
        return
    key, node = fields.key(_ANY_HAND), fields.section(_ANY_HAND)
    del fields[key]
    hands = [name for name, _ in theirs.pairs() if _is_a_hand(theirs.section(name))]
    if not hands:
        reason = "no player holds anything that is kept from another"
        raise unsuited(mod, str(game["name"]), reason, key.where)
    for name in hands:
        fields[Text(name, key.where)] = copy = Map(node.where)
        copy.update(node)


def _is_a_hand(field: Map) -> bool:
    is_private = field.get("visible", "everyone") not in ("everyone", "top", "nobody")
    return is_private or field.flag("countable")
