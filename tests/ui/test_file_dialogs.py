from pathlib import Path

from PySide6.QtWidgets import QLineEdit

from fcastudio.ui.file_dialogs import RESULT_KINDS, ask_where_to_save
from fcastudio.ui.preferences import last_folder, output_folder, remember_file


def test_a_second_export_is_offered_where_the_first_went(window, on_dialog, tmp_path):
    def ask(name, typed=None):
        def answer(dialog):
            if typed is not None:
                dialog.findChild(QLineEdit, "fileNameEdit").setText(str(typed))
            dialog.accept()

        on_dialog(answer)
        return ask_where_to_save(window, "Export", name, RESULT_KINDS)

    first = ask("zoo", tmp_path / "mine.csv")
    assert first == ask("zoo") == tmp_path / "mine.csv"
    assert ask("wine/red") == tmp_path / "wine-red.xlsx"
    assert last_folder() != tmp_path


def test_a_folder_that_is_gone_is_not_offered(tmp_path):
    remember_file(tmp_path / "gone" / "a.csv")
    assert output_folder() == last_folder() == Path.home()
