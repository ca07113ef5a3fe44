"""Which files go with a program: all of its student's, and none of anyone else's."""

import zipfile

import pytest
from conftest import PLAIN
from downloads import write_files

from grader._exercises import load_assignment
from grader._intake import collect, read_file

NAMING = load_assignment("classic").naming
ART = "logo = '*'\n"


def game(name, first="pass"):
    return PLAIN.replace("# Maren Tolliver", f"# {name}\n{first}")


def belongings(submission):
    return sorted(file.name for file in (*submission.helpers, *submission.attachments))


def found_in(folder, files, *paths):
    write_files(folder, files)
    submissions, _ = collect([folder / path for path in paths] or [folder], NAMING)
    return {submission.student: belongings(submission) for submission in submissions}


def test_a_helper_that_is_named_like_a_hand_in_is_not_taken_for_the_game(tmp_path):
    files = {"Ann Lee/main.py": game("Ann Lee", "import blackjack_art"), "Ann Lee/blackjack_art.py": ART}

    assert found_in(tmp_path, files) == {"Ann Lee": ["blackjack_art.py"]}


def test_a_students_folder_is_all_theirs_and_nobody_elses(tmp_path):
    files = {
        "Ann Lee/main.py": game("Ann Lee", "import art; from lib.cards import deck"),
        "Ann Lee/art.py": ART,
        "Ann Lee/lib/cards.py": "from . import suits\ndeck = []",
        "Ann Lee/lib/suits.py": "",
        "Ann Lee/words.txt": "one",
        "Bo Kim/main.py": game("Bo Kim"),
    }

    assert found_in(tmp_path, files) == {
        "Ann Lee": ["art.py", "lib/cards.py", "lib/suits.py", "words.txt"],
        "Bo Kim": [],
    }


@pytest.mark.parametrize("start", ["Ann Lee/", "leeann_4101_91000_"], ids=["folder", "canvas"])
def test_a_data_file_that_the_program_reads_is_not_said_to_be_skipped(tmp_path, start):
    files = {"blackjack_ann_lee.py": game("Ann Lee", "open('words.txt')"), "words.txt": "a", "plan.md": "b"}
    write_files(tmp_path, {start + name: text for name, text in files.items()})

    _, [skipped] = collect([tmp_path], NAMING)

    assert skipped.file.endswith("plan.md")


@pytest.mark.parametrize("draft", ["old.py", "main_backup.py", "blackjack_try2.py", "week1/main.py"])
def test_a_draft_in_a_students_folder_is_not_another_student(tmp_path, draft):
    files = {
        "Ann Lee/blackjack_ann_lee.py": game("Ann Lee"),
        f"Ann Lee/{draft}": game("Ann Lee", "x = 1"),
        "Bo Kim/blackjack_bo_kim.py": game("Bo Kim"),
    }
    write_files(tmp_path, files)

    submissions, _ = collect([tmp_path], NAMING)

    assert [each.name for each in submissions] == ["blackjack_ann_lee.py", "blackjack_bo_kim.py"]


def test_a_section_with_a_misnamed_program_keeps_both_its_students(tmp_path):
    files = {
        "period 1/blackjack_ann_lee.py": game("Ann Lee"),
        "period 1/bo.py": game("Bo Kim"),
        "period 2/blackjack_cy_ray.py": game("Cy Ray"),
    }

    assert found_in(tmp_path, files) == {"Ann Lee": [], "Bo Kim": [], "Cy Ray": []}


@pytest.mark.parametrize("each_named", [False, True])
def test_in_a_flat_folder_a_program_gets_its_helpers_and_no_classmates_work(tmp_path, each_named):
    files = {
        "blackjack_ann_lee.py": game("Ann Lee", "import art, blackjack_tools"),
        "blackjack_bo_kim.py": game("Bo Kim"),
        "cy.py": game("Cy Ray"),
        "blackjack_di_fox.py": game("Di Fox", "import blackjack_bo_kim, cy; open('grades.csv')"),
        "blackjack_tools.py": "def count(hand):\n    return len(hand)\n",
        "art.py": ART,
        "grades.csv": "Ann,100",
    }

    assert found_in(tmp_path, files, *(files if each_named else ())) == {
        "Ann Lee": ["art.py", "blackjack_tools.py"],
        "Bo Kim": [],
        "Cy Ray": [],
        "Di Fox": [],
    }
    assert belongings(read_file(tmp_path / "blackjack_di_fox.py", NAMING)) == []


def test_a_classmates_folder_is_not_a_package(tmp_path):
    files = {
        "blackjack_ann_lee.py": game("Ann Lee", "import bo.cards, bo.blackjack_bo_kim"),
        "bo/blackjack_bo_kim.py": game("Bo Kim", "import cards"),
        "bo/cards.py": "deck = []",
    }

    assert found_in(tmp_path, files) == {"Ann Lee": [], "Bo Kim": ["cards.py"]}


def test_a_file_that_is_checked_alone_gets_only_what_it_names(tmp_path):
    first = "import art; open('words.txt'); open(f'levels/{1}.csv'); open('assignment/solution.py')"
    others = ["art.py", "words.txt", "levels/1.csv", "diary.txt", "homework.py"]
    private = ["assignment/solution.py", "assignment/assignment.yaml"]
    write_files(tmp_path, {"blackjack_ann.py": game("Ann", first)} | dict.fromkeys(others + private, ""))

    found = read_file(tmp_path / "blackjack_ann.py", NAMING)

    assert belongings(found) == ["art.py", "levels/1.csv", "words.txt"]


def test_a_file_that_would_hide_a_standard_module_is_left_out(tmp_path):
    files = {"Ann Lee/main.py": game("Ann Lee"), "Ann Lee/random.py": "print('mine')"}

    assert found_in(tmp_path, files) == {"Ann Lee": []}


def test_canvas_gives_each_student_their_own_latest_helper(tmp_path):
    files = {
        "leeann_4101_9001_main.py": "from blackjack import play\nplay()\n",
        "leeann_4101_9002_blackjack.py": "def play():\n    print('old hand')\n",
        "leeann_4101_9005_blackjack-1.py": "def play():\n    print('new hand')\n",
        "leeann_4101_9003_level-1.txt": "",
        "kimbo_4102_9004_blackjack_bo_kim.py": game("Bo Kim", "import blackjack"),
    }
    write_files(tmp_path, files)

    bo, ann = collect([tmp_path], NAMING)[0]

    assert (ann.name, belongings(bo)) == ("main.py", [])
    assert "new hand" in ann.helpers[0].source
    assert "level-1.txt" in belongings(ann)
    assert read_file(tmp_path / "leeann_4101_9001_main.py", NAMING).helpers == ann.helpers


def test_a_path_through_a_zip_has_the_files_that_it_was_graded_with(tmp_path):
    with zipfile.ZipFile(tmp_path / "class.zip", "w") as archive:
        folder = "Ann Lee_7301_assignsubmission_file"
        archive.writestr(f"{folder}/main.py", game("Ann Lee", "import art"))
        archive.writestr(f"{folder}/art.py", ART)
        archive.writestr(f"{folder}/C:words.txt", "a name that leads out of the folder on Windows")

    assert belongings(read_file(tmp_path / "class.zip" / folder / "main.py", NAMING)) == ["art.py"]


def test_a_helper_named_for_the_game_is_no_student_though_a_draft_lies_beside_it(tmp_path):
    files = {
        "Ada Voss/blackjack_ada_voss.py": game("Ada Voss", "import blackjack_art"),
        "Ada Voss/blackjack_art.py": "def show():\n    print('*')\n",
        "Ada Voss/blackjack_ada_voss_old.py": "# Ada Voss\nimport random\n",
    }

    [(student, files)] = found_in(tmp_path, files).items()

    assert (student, "blackjack_art.py" in files) == ("Ada Voss", True)
