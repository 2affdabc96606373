"""A homework that format 2 built keeps its numbers and its scoring, even when assigned again."""

from click.testing import CliRunner

from regcourse.cli.main import main
from regcourse.model.keys import every_key, load_key
from regcourse.notebooks.variants import redrawn
from tests.grading.classroom import ROOT


def test_its_tasks_have_their_kinds(made):
    tasks = load_key(made / "course/keys/hw").handout.tasks
    found = {name: (task.kind, task.withheld) for name, task in tasks.items()}
    assert found["ridge_by_hand"] == ("problem", True)
    assert found["my_ridge_solve"] == ("coding", False)
    assert found["kind_of_bias"] == ("concept", True)


def test_assigning_it_again_keeps_its_variants_and_its_key(made, request):
    request.getfixturevalue("untried")
    course, folder = made / "course", made / "course/keys/hw"
    (course / "nbgrader_config.py").write_bytes((ROOT / "nbgrader_config.py").read_bytes())
    old, plan = load_key(folder), made / "again.toml"
    tasks = "".join(f'[[task]]\nid = "{name}"\n' for name in old.handout.tasks)
    plan.write_text(f'name = "hw"\nvariants = 77\n{tasks}')
    arguments = ["assign", plan, "--out", made / "again", "--course", course]
    outcome = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert outcome.exit_code == 0, outcome.output
    kept, new = every_key(folder)
    assert kept.handout.version == old.handout.version in new.handout.replaces
    assert new.private["ridge_by_hand"] == old.private["ridge_by_hand"]
    assert not any(each.independent for each in new.private["ridge_by_hand"])
    assert not any(redrawn(old.handout, new.handout, f"s{number}") for number in range(20))
