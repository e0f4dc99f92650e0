GAME = """
    playspec: 1
    name: demo
    players: 2..3
    components:
      Ranch: {items: {ranch: 2}, fields: {refused_by: bool by Player}}
    phases:
      main: {steps: [refusing, trading]}
      refusing: {}
      trading: {turns: p2, optional: true}
    actions:
      refuse: {in: refusing, do: "first(Ranch).refused_by[me] = true"}
      trade: {in: trading}
"""


def test_a_pass_names_its_phase_and_blank_entries_are_left_out(write, cli):
    write("demo/game.yaml", GAME)
    printed = "".join(cli("run", "demo", "--seed", seed)[1] for seed in range(8))
    assert "p2 pass (trading)" in printed
    assert "ranch: refused by p1" in printed
    assert "false" not in printed.lower()


def test_a_check_has_one_line_for_all_numbers_of_players(write, cli):
    write("demo/game.yaml", GAME)
    lines = cli("test", "demo", "--games", 2)[1].splitlines()
    assert [line for line in lines if "clone" in line] == [
        "ok    a clone is independent  (2, 3 players)"
    ]
    assert lines[-1] == "24 passed, 0 failed"
