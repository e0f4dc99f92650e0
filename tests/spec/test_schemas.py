import json

import pytest
import yaml
from jsonschema import Draft202012Validator

from helpers import ROOT
from playspec.spec.schema import _validator

SCHEMAS = sorted((ROOT / "schemas").glob("*.json"))


def undescribed(schema, path=""):
    if isinstance(schema, dict):
        for key, inner in schema.get("properties", {}).items():
            if "description" not in inner and "$ref" not in inner:
                yield f"{path}/{key}"
        for key, inner in schema.items():
            yield from undescribed(inner, f"{path}/{key}")


@pytest.mark.parametrize("path", SCHEMAS, ids=lambda path: path.name)
def test_each_schema_is_valid_and_describes_every_key(path):
    schema = json.loads(path.read_text(encoding="utf-8"))
    Draft202012Validator.check_schema(schema)
    assert list(undescribed(schema)) == []


def test_an_editor_that_types_scalars_itself_accepts_a_game_and_its_mods():
    folder = ROOT / "specs" / "big-points"
    for schema, pattern in (("game", "game.yaml"), ("mod", "mods/*.yaml")):
        for path in folder.glob(pattern):
            assert list(_validator(schema).iter_errors(yaml.safe_load(path.read_text()))) == []
