import pytest

from fcastudio.cli.main import main
from fcastudio.engine.errors import InputError


def test_check_leaves_the_users_folder_alone(qapp, user_folder, capsys):
    assert main(["check"]) == 0
    assert capsys.readouterr().out.endswith("All is well.\n")
    assert not list(user_folder.iterdir())


def test_a_missing_manual_fails_the_check(qapp, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("fcastudio.ui.shell.manual.FOLDER", tmp_path)
    assert main(["check"]) == 1
    assert "manual is missing" in capsys.readouterr().err


@pytest.mark.parametrize("suffix", [".pdf", ".png"])
def test_a_figure_that_cannot_be_painted_fails_the_check(qapp, suffix, monkeypatch, capsys):
    from fcastudio.ui.diagram.painted import PAINTERS

    def refuse(figure, progress):
        raise InputError("No paint.")

    monkeypatch.setitem(PAINTERS, suffix, refuse)
    assert main(["check"]) == 1
    assert "No paint." in capsys.readouterr().err
