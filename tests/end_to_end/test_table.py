"""`grader play --table`: the real command, played in a real browser."""

import json
import re
import signal
import subprocess
import sys
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from browser import chromium, page  # noqa: F401

pytestmark = pytest.mark.slow

PHONE = {"width": 360, "height": 640}
# Notes what reaches the speakers: an oscillator's pitch, or 0 for noise.
LISTEN = """
window.heard = [];
for (const { prototype } of [OscillatorNode, AudioBufferSourceNode]) {
  const start = prototype.start;
  prototype.start = function (at) { heard.push(this.frequency?.value ?? 0); start.call(this, at); };
}
"""
TUNES = {(523, 659, 784): "player wins", (330, 277, 220): "dealer wins"}
TUNES[523, 659, 784, 1047, 784, 1047, 1319] = "blackjack"


@pytest.fixture
def serve():
    """Start a table that deals the given rounds, and return its address."""
    processes = []

    def start(*deals, assignment="casino"):
        command = [sys.executable, "-m", "grader", "play", "--table", "--no-open", "--assignment", assignment]
        command += [f"--deal={deal}" for deal in deals]
        processes.append(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        return re.search(r"http://\S+", processes[-1].stdout.readline())[0]

    yield start
    for process in processes:
        process.kill()
        process.communicate()


class Table:
    """The page as a player meets it."""

    def __init__(self, page, url):  # noqa: F811
        self.page, self.responses = page, []
        page.on("response", lambda response: self.responses.append(response))
        page.add_init_script(LISTEN)
        page.set_viewport_size(PHONE)
        page.goto(url)
        page.locator("dd").first.wait_for()

    def tap(self, *names):
        for name in names:
            self.settle()
            figure = self.page.query_selector("dd")  # replaced each time the page is drawn
            self.page.locator("button, label").get_by_text(name, exact=True).click()
            self.page.wait_for_function("old => !old.isConnected", arg=figure)

    def settle(self):
        self.page.locator("body:not(.settling)").wait_for()

    def sounds(self):
        """What was heard since the last call."""
        heard = self.page.evaluate("heard.splice(0)")
        tune = tuple(pitch for pitch in heard if pitch)
        sounds = ["shuffle"] if 0 in heard else []
        if tune:
            sounds.append(TUNES[tune])
        return sounds

    def cards(self, hand):
        return [card.get_attribute("aria-label") for card in self.page.locator(f"#{hand} .card").all()]

    @property
    def message(self):
        return self.page.get_by_role("status").inner_text()

    @property
    def figures(self):
        return dict(zip(*(self.page.locator(tag).all_inner_texts() for tag in ("dt", "dd")), strict=True))

    @property
    def enabled(self):
        return self.page.locator("button:visible:enabled").all_inner_texts()


@pytest.fixture
def sit(page, serve):  # noqa: F811
    return lambda *deals, **options: Table(page, serve(*deals, **options))


def request(url, action=None, path="/game", position=None, **headers):
    if action is not None:
        path += f"?position={position or json.loads(request(url)[1]).get('position')}"
    connection = HTTPConnection(urlsplit(url).netloc)
    connection.request("GET" if action is None else "POST", path, action, headers)
    with connection.getresponse() as response:
        return response.status, response.read()


ROUNDS = [
    ("10-4-6/10-8", "Hit Stand", "You won!", "player wins", 110),
    ("10-6-K/9-5", "Hit", "You lost!", "dealer wins", 100),
    ("10-3/Q-5-9", "Stand", "Dealer busts, you won!", "player wins", 110),
    ("K-8/9-9", "Stand", "You won!", "player wins", 120),
    ("6-5-9/10-8", "Double", "You won!", "player wins", 140),
    ("8-8-5/K/10-7", "Split Stand Stand", "First hand: You lost!\nSecond hand: You won!", "player wins", 140),
    ("J-Q-5-9/6/K-7", "Split Hit Stand", "First hand: You lost!\nSecond hand: You lost!", "dealer wins", 120),
]


@pytest.mark.thorough
def test_each_kind_of_round_has_its_result_sound_and_chips_and_then_resets(sit):
    table = sit(*(deal for deal, *_ in ROUNDS))

    for number, (_, moves, message, sound, chips) in enumerate(ROUNDS):
        table.tap("Next round" if number else "Deal")
        assert (table.sounds(), table.figures["Bet"]) == (["shuffle"], "10")
        assert [len(table.cards(hand)) for hand in ("dealer", "first", "second")] == [2, 2, 0]
        table.tap(*moves.split())
        assert (table.message, table.sounds(), table.figures["Chips"]) == (message, [sound], str(chips))
        assert table.enabled == ["Next round"]


def test_naturals_win_on_the_deal_and_mute_silences_them(sit):
    table = sit("A-K/9-5", "10-A/9-5", "A-K/9-5")

    table.tap("Deal")
    assert (table.message, table.sounds()) == ("Blackjack, you won!", ["shuffle", "blackjack"])
    table.tap("Next round")
    assert (table.message, table.sounds()) == ("You won!", ["shuffle", "player wins"])
    table.page.get_by_label("Mute").check()
    table.tap("Next round")
    assert (table.message, table.sounds()) == ("Blackjack, you won!", [])


def test_only_legal_moves_are_enabled(sit):
    table = sit("10-K/10-8", "4-4-2/3/10-8")

    table.tap("Deal")
    assert table.enabled == ["Hit", "Stand", "Double"]
    table.tap("Stand", "Next round")
    assert table.enabled == ["Hit", "Stand", "Double", "Split"]
    table.tap("Split")
    assert (table.enabled, table.message) == (["Hit", "Stand"], "Play your first hand.")
    assert table.figures == {"You": "6 / 7", "Dealer": "8", "Chips": "110", "Bet": "20"}


def test_a_second_person_plays_the_dealer_until_the_computer_takes_over(sit):
    table = sit("10-9/Ks-7d-3c", "10-9/10-2-5")

    table.tap("Friend deals", "Deal", "Stand")
    assert (table.message, table.enabled) == ("Dealer's move.", ["Hit", "Stand"])
    table.tap("Hit", "Stand")  # on 17, where the computer would have stood and lost
    assert table.cards("dealer") == ["K of spades", "7 of diamonds", "3 of clubs"]
    assert (table.message, table.sounds()) == ("You lost!", ["shuffle", "dealer wins"])
    table.tap("Next round", "Stand", "Friend deals")
    assert (table.message, table.figures["Dealer"]) == ("You won!", "17")
    table.tap("Friend deals")
    assert table.figures["Chips"] == "100"  # paid once


def test_the_page_receives_the_same_bytes_whatever_the_hole_card_is(sit):
    def received(hole):
        table = sit(f"8h-8c-2h-3h/4h/{hole}-Ad")
        table.tap("Deal", "Friend deals", "Split", "Hit", "Stand")
        assert table.cards("dealer") == ["a face-down card", "A of diamonds"]
        bodies = sorted((urlsplit(response.url).path, response.text()) for response in table.responses)
        table.tap("Stand")
        return bodies, table.cards("dealer")[0]

    (with_king, king), (with_five, five) = received("Ks"), received("5c")

    assert (king, five) == ("K of spades", "5 of clubs")
    assert with_king == with_five
    assert not any("spades" in body for path, body in with_king if path == "/game")


def test_classic_has_two_moves_open_cards_and_a_silent_tie(sit):
    table = sit("9-9/10h-8c", assignment="classic")

    table.tap("Deal")
    assert table.page.locator("button:visible").all_inner_texts() == ["Hit", "Stand"]
    assert table.cards("dealer") == ["10 of hearts", "8 of clubs"]
    table.tap("Stand")
    assert (table.message, table.sounds()) == ("It's a tie!", ["shuffle"])


@pytest.mark.thorough
def test_long_hands_fit_a_phone_with_the_buttons_at_the_bottom(sit):
    table = sit("2-2-2-3-3-4-4/2-3-3-4-4/A-A-A-A-6-7")

    table.tap("Deal", "Split", *["Hit"] * 4, "Stand", *["Hit"] * 4, "Stand")

    size = table.page.evaluate(
        "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    )
    assert size == list(PHONE.values())
    dealer, player, hit, stand, double = (
        table.page.locator(selector).bounding_box()
        for selector in ("#dealer", "#first", "[value=hit]", "[value=stand]", "[value=double]")
    )
    assert dealer["y"] < player["y"] < PHONE["height"] * 2 / 3 < hit["y"] == stand["y"] < double["y"]
    assert hit["x"] == double["x"] < stand["x"]


@pytest.mark.parametrize(
    ("deal", "moves"),
    [
        ("2-2-2-3-3-4-4/2-3-3-4-4/10-7", "Split Hit Hit Hit Hit Stand Hit Hit Hit Hit"),
        ("A-A-A-A-2-2-10-2/10-7", "Hit Hit Hit Hit Hit Hit"),
    ],
    ids=["split", "one hand"],
)
@pytest.mark.thorough
def test_every_rank_of_a_long_hand_can_be_read(sit, deal, moves):
    table = sit(deal)
    table.page.emulate_media(reduced_motion="reduce")

    table.tap("Deal", *moves.split())

    covered = """ranks => ranks.filter(rank => {
      const next = rank.closest(".slot").nextElementSibling;
      return next && rank.getBoundingClientRect().right > next.getBoundingClientRect().left;
    }).length"""
    ranks = table.page.locator(".card b")
    assert ranks.evaluate_all(covered) == 0
    assert min(rank.bounding_box()["height"] for rank in ranks.all()) >= 13


def test_a_tap_in_a_stale_tab_plays_nothing_and_redraws(serve, chromium):  # noqa: F811
    url = serve("10h-6h-2h/10-7", "9s-9c-K/10-7")
    with chromium.new_context() as context:  # not `page`: a refusal is an error on the console
        stale = Table(context.new_page(), url)
        stale.tap("Deal")
        for action in ("stand", "deal"):
            request(url, action)

        stale.tap("Hit")

        assert stale.cards("first") == ["9 of spades", "9 of clubs"]
        assert stale.message == "The game had moved on. Look again.\nYour move."


@pytest.mark.parametrize(
    ("before", "button", "message"),
    [
        (["Deal", "Split"], "Stand", "Play your second hand."),
        (["Friend deals", "Deal"], "Stand", "Dealer's move."),
        (["Deal"], "Hit", "Your move."),
    ],
)
@pytest.mark.thorough
def test_a_double_tap_is_one_move(sit, before, button, message):
    table = sit("8-8-2-K/3/10-7")
    table.tap(*before)
    table.settle()

    # Timed in the page, where a busy machine cannot stretch the gap.
    table.page.get_by_role("button", name=button).evaluate("""button => new Promise(done => {
      const again = () => done(button.click());
      new MutationObserver((_, watcher) => { watcher.disconnect(); again(); })
        .observe(document.getElementById("figures"), { childList: true });
      button.click();
    })""")
    table.settle()
    table.page.reload()
    table.page.locator("dd").first.wait_for()

    assert table.message == message


def test_a_second_enter_leaves_the_result_and_tab_leads_on(sit):
    table = sit("10-9/10-7", "10-2/10-7")
    table.tap("Deal")
    table.settle()

    table.page.get_by_role("button", name="Stand").press("Enter")
    table.page.get_by_text("You won!").wait_for()
    table.settle()

    assert table.page.evaluate("document.activeElement.id") == "message"
    for key in ("Enter", "Tab", "Enter"):
        table.page.keyboard.press(key)
    table.page.get_by_text("Your move.").wait_for()
    assert table.figures["You"] == "12"


def test_mute_outlasts_a_reload(sit):
    table = sit("A-K/9-5")

    table.page.get_by_label("Mute").check()
    table.page.reload()
    table.page.locator("dd").first.wait_for()
    table.tap("Deal")

    assert table.sounds() == []


def test_milestone_1_only_deals(serve):
    _, body = request(serve(assignment="milestone-1"), "deal")

    game = json.loads(body)
    assert (game["moves"], len(game["hands"][0])) == ([], 2)
    assert "deal" in game["actions"]


def test_refused_requests_change_nothing(serve):
    url = serve("10-K/10-8")
    request(url, "deal")
    before = request(url)

    assert request(url, "hit", Origin="http://elsewhere.example")[0] == 403
    assert request(url, "hit", Host="elsewhere.example")[0] == 403
    assert request(url, Host="elsewhere.example")[0] == 403
    assert request(url, "", **{"Content-Length": "1000000"})[0] == 413
    assert request(url, "", **{"Content-Length": "-1"})[0] == 409
    assert request(url, "hit", position="another")[0] == 409
    assert request(url, path="/routes.py")[0] == 404
    assert [request(url, action)[0] for action in ("split", "deal", "pizza", "", b"\xff")] == [409] * 5
    assert request(url) == before


def test_a_port_in_use_is_named(serve, grader):
    port = urlsplit(serve()).port

    done = grader("play", "--table", "--no-open", "--port", port)

    assert done.returncode == 2
    assert f"cannot serve on port {port}" in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs a signal for Ctrl-C")
def test_the_terminal_stays_quiet_and_ctrl_c_closes_the_table():
    command = [sys.executable, "-m", "grader", "play", "--table", "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            url = re.search(r"http://\S+", process.stdout.readline())[0]
            assert [request(url, path=path)[0] for path in ("/", "/absent")] == [200, 404]
        finally:
            process.send_signal(signal.SIGINT)

        assert (process.communicate(timeout=30), process.returncode) == (("", ""), 0)


def test_a_phone_held_sideways_shows_the_whole_game(sit):
    table = sit("2-2-2-3-3-4-4/2-3-3-4-4/A-A-A-A-6-7")

    for moves in (["Deal"], ["Split", *["Hit"] * 4, "Stand", *["Hit"] * 4, "Stand"]):
        table.tap(*moves)
        for size in ([568, 300], [640, 300], [844, 340]):
            table.page.set_viewport_size({"width": size[0], "height": size[1]})
            page_size = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
            assert table.page.evaluate(page_size) == size


def test_a_tap_that_is_dropped_says_so(sit):
    table = sit("2-3-4-5/10-7")
    table.tap("Deal")
    table.settle()
    hit = table.page.get_by_role("button", name="Hit")

    # Both taps and the look are made in the page, where a busy machine cannot stretch the gaps.
    shown = hit.evaluate("button => { button.click(); button.click(); return document.body.innerText; }")

    assert "Too quick" in shown
    table.page.locator("#first .card").nth(2).wait_for()
    table.tap("Hit")
    assert len(table.cards("first")) == 4 and "Too quick" not in table.page.inner_text("body")
