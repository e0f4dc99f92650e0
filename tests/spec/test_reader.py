import pytest

import playspec
from playspec.errors import Source
from playspec.spec.reader import read_documents

HEAD = "playspec: 1\nname: demo\nplayers: 2\n"


def read(text):
    return read_documents(Source("f.yaml", "f.yaml", text))[0]


def test_scalars_stay_as_written():
    assert read("no: 010\non: 1:30\nyes: 1e3") == {"no": "010", "on": "1:30", "yes": "1e3"}


def test_names_that_yaml_takes_for_truths_are_names(make):
    game = make("""
        components:
          Answer: {items: [no, on, yes]}
        phases:
          main: choose reply from Answer
    """)
    state = game.start()
    assert [state.describe(a) for a in state.legal_actions()] == [
        "reply no",
        "reply on",
        "reply yes",
    ]


@pytest.mark.parametrize(
    ("body", "place", "words"),
    [
        ("phases: {}\nphases: {}", "5:1", "given twice: here and on line 4"),
        ('phases:\n  main: log "round #2"', "5:13", "use a block"),
        ("values:\n  v: {is: max(a, b)}", "5:18", "Put the code in quotes"),
        ("phases:\n  main:\n    do: if a: win me", "6:13", "put it in quotes, or in a block"),
        ("phases:\n  main:\n    until: [a, b] == c", "6:19", "put it in quotes, or in a block"),
        ("phases:\n\tmain: {}", "5:1", "spaces, not tabs"),
        ("phases: {main: {}", "4:9", "not valid YAML"),
        ("phases: !!python/object:os.system {}", "4:9", "no YAML tags"),
        ("phases: *gone", "4:9", "No anchor"),
        ('text: "\\e[2J"', "4:7", "control character"),
        ("text: a\x1b[2J", "4:8", "control character"),
        ("phase: {}", "4:1", "Unknown key 'phase'. Did you mean 'phases'?"),
        ("phases:\n  main: {turn: players}", "5:10", "Did you mean 'turns'?"),
        ("phases:\n  main:\n    win me\n    win me", "6:5", "several lines starts with '|'"),
        ("phases:\n  main:\n    for p in players:\n      win p", "6:5", "starts with '|'"),
        ("effects:\n  e:\n    do:\n      if true: win me", "6:5", "starts with '|'"),
        ("triggers:\n  t:\n    after:main\n    do: win me", "6:10", "Put a space after ':'"),
        (
            "phases:\n  main:\n    turns: players\n    until not p1\n    repeat: 2",
            "7:5",
            "after 'until'",
        ),
        ("triggers:\n  t:\n    after:main", "5:3", "Put a space after ':'"),
        ("triggers:\n  t: {after: [a, b]}", "5:7", "takes one, and not a list"),
        ("phases:\n  main: {until: 1 ≥ 2}", "5:19", "Write '>='"),
        ("phases:\n  main: mvoe a to b", "5:14", "starts with 'mvoe'. Did you mean 'move'?"),
        ("text:", "4:1", "There is nothing after its ':'"),
        ("components: {A: {graph: 'true'}}", "4:25", "without quotes"),
        ("text:\u00a0hello\nphases: {}", "4:6", "This is a no-break space"),
        ("phases: [main]", "4:1", "'phases' must be keys with values"),
        ("phases:\n  main: {optional: yes}", "5:10", "must be true or false"),
        ("components:\n  T: {fields: {f: {visble: owner}}}", "5:20", "Did you mean 'visible'?"),
        ("text: " + "[" * 50 + "]" * 50, "4:47", "nested more than 40"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_yaml_is_located_and_explained(write, body, place, words):
    with pytest.raises(playspec.SpecError) as caught:
        playspec.load(write("game.yaml", HEAD + body))
    assert str(caught.value).startswith(f"game.yaml:{place}: ")
    assert words in str(caught.value)


def test_aliases_cannot_expand_without_bound():
    levels = [f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 10)}]" for n in range(1, 10)]
    with pytest.raises(playspec.SpecError, match="expands to more than 500,000"):
        read("a0: &a0 [x]\n" + "\n".join(levels))


def test_a_game_file_with_another_ending_is_pointed_out(write):
    write("mine/game.yaml.txt", HEAD)
    with pytest.raises(playspec.SpecError, match=r"mine has no game.yaml. Rename game.yaml.txt"):
        playspec.load("mine")


def test_an_anchor_lasts_for_its_own_document(write):
    mod = write("mod.yaml", "playspec: 1\ntext: &words Hello\n---\ntext: *words")
    with pytest.raises(playspec.SpecError, match=r"mod.yaml:4:7: No anchor '&words'"):
        playspec.load("pig", mods=[mod])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_file_reads_alike_however_it_was_saved(tmp_path, encoding, newline):
    text = HEAD + "components:\n  牌: {items: [红, é]}\nphases:\n  main: |\n    choose 色 from 牌\n"
    (tmp_path / "game.yaml").write_text(text, encoding=encoding, newline=newline)
    state = playspec.load(tmp_path).start()
    assert [state.describe(a) for a in state.legal_actions()] == ["色 红", "色 é"]


def test_bytes_that_are_not_text_are_refused(tmp_path):
    (tmp_path / "game.yaml").write_bytes(HEAD.encode() + b"text: caf\x81\n")
    with pytest.raises(playspec.SpecError, match=r"game.yaml:1:1: .* encoding is not clear"):
        playspec.load(tmp_path)


def test_an_error_shows_the_line_with_carets_under_the_name(write):
    body = """components:
  Card: {items: [猫], fields: {animal: int}}
phases:
  main: |
    let n = 1
    if 猫.animl == n: win me
"""
    with pytest.raises(playspec.SpecError) as caught:
        playspec.load(write("game.yaml", HEAD + body))
    assert str(caught.value).splitlines() == [
        "game.yaml:9:10: Card has no field 'animl'. Did you mean 'animal'?",
        "    if 猫.animl == n: win me",
        "          ^^^^^",
    ]
