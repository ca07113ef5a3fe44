"""Judges one conversation: the turns that a scenario asks for, against what the program printed.

Every turn that the program gets to is judged. A rule's situation holds only if all its checks were reached.
"""

from collections.abc import Sequence

from grader._model.faults import FAILED_RUNS, Account, Fault, Sighting, Situation, Verdict
from grader._session.transcript import Transcript

from . import faults
from .literals import Literals
from .replies import Miss, Reply
from .rules import SECRET_KEPT, WORDED, WORDING, gives_away, situation
from .script import Script, ScriptedTurn, TextCheck
from .written_files import file_fault


def judge(
    script: Script,
    turns: Sequence[ScriptedTurn],
    transcript: Transcript,
    secret: int | None,
    literals: Literals,
) -> tuple[Verdict, int]:
    """The verdict, and how many of the turns' demands were broken or never reached."""
    return _Judge(script, turns, transcript, secret, literals).judgement()


class _Judge:
    def __init__(
        self,
        script: Script,
        turns: Sequence[ScriptedTurn],
        transcript: Transcript,
        secret: int | None,
        literals: Literals,
    ) -> None:
        self._script, self._turns, self._transcript, self._secret = script, turns, transcript, secret
        self._literals = literals
        self._asked = transcript.conversation
        self._sightings: list[Sighting] = []
        self._met: set[Situation] = set()
        self._open: set[Situation] = set()  # broken, or not reached
        self._unmet = 0
        self._number = 0  # of the turn being judged
        self._wrong_words: Fault | None = None  # that it printed

    def judgement(self) -> tuple[Verdict, int]:
        replies, ending = self._transcript.turns, self._transcript.ending
        for number, turn in enumerate(self._turns):
            self._number, self._wrong_words = number, None
            if number >= len(replies):
                self._not_reached(turn)
            elif ending.failed and number == len(replies) - 1 and not self._is_meant_crash(turn):
                self._broke(self._in("runs"), FAILED_RUNS[ending.kind](ending, turn.typed), self._last_line)
                self._not_reached(turn)
            else:
                self._judge_reply(turn, replies[number].span)
                self._judge_what_follows(turn)
        last = self._turns[-1]
        is_right_in_silence = bool(last.exit or last.raises or last.files) and not self._sightings
        has_shown_life = self._transcript.lines or ending.files or ending.status or is_right_in_silence
        if self._asked or (len(self._turns) == 1 and has_shown_life):
            self._met.add(self._in("runs"))
        return Verdict(tuple(self._sightings), frozenset(self._met - self._open)), self._unmet

    def _not_reached(self, turn: ScriptedTurn) -> None:
        self._unmet += len(turn.checks) + 1
        self._open.update(map(self._situation_of, turn.checks), [self._in("questions"), self._in("files")])

    def _is_meant_crash(self, turn: ScriptedTurn) -> bool:
        return self._transcript.ending.kind == "crash" and self._transcript.ending.error == turn.raises

    def _judge_what_follows(self, turn: ScriptedTurn) -> None:
        asked = self._asked[self._number] if self._number < len(self._asked) else None
        if fault := self._wrong_sequel(turn):
            accounts = [faults.SameAs(self._wrong_words)] if self._wrong_words else []
            self._broke(self._in("questions"), fault, asked.line if asked else self._last_line, *accounts)
        elif turn.then:
            self._met.add(self._in("questions"))
        if turn.files and not asked:
            self._judge_files(turn)

    def _judge_files(self, turn: ScriptedTurn) -> None:
        self._met.add(self._in("files"))
        for check in turn.files:
            if fault := file_fault(self._script, check, self._transcript):
                self._broke(self._in("files"), fault, None)

    def _wrong_sequel(self, turn: ScriptedTurn) -> Fault | None:
        """The fault, if the program asks where it should end, or ends too soon or in the wrong way."""
        asks = self._number < len(self._asked)
        if turn.then == "ends" and asks:
            prompt = self._transcript.wording(self._asked[self._number])
            return faults.KeepsAsking(*self._facts, prompt, not self._transcript.turns[self._number].texts)
        if turn.then == "asks again" and not asks:
            kind = faults.EndsEarly if self._transcript.questions else faults.NeverAsks
            return kind(*self._facts)
        if wanted := self._exit_missed(turn):
            return faults.WrongExit(*self._facts, self._transcript.ending.status, wanted)
        return None

    def _exit_missed(self, turn: ScriptedTurn) -> str:
        """How the program should have ended, in words. It is empty if it did."""
        status = self._transcript.ending.status
        if turn.raises:
            return "" if self._is_meant_crash(turn) else f"`{turn.raises}`, raised and not caught"
        if turn.exit == "error":
            return "" if status else "a status other than 0, to show that something was wrong"
        return f"the exit status {turn.exit}" if turn.exit and int(turn.exit) != status else ""

    def _wrong_reply(self, place: Situation, miss: Miss, turn: ScriptedTurn) -> None:
        """A turn that goes the wrong way is one mistake: in what it printed, or else in what it did next."""
        fault, sequel = self._fault(miss), self._wrong_sequel(turn)
        if isinstance(sequel, faults.WrongExit):
            sequel = None  # what was printed says more
        if sequel and (not miss.printed.strip() or isinstance(sequel, faults.NeverAsks)):
            self._broke(place, fault, miss.line, faults.SameAs(sequel))
        elif not miss.printed and self._number and self._number < len(self._asked):
            self._broke(place, fault, miss.line, faults.ignores_an_answer)
        else:
            self._wrong_words = fault
            self._broke(place, fault, miss.line)

    def _fault(self, miss: Miss) -> Fault:
        if miss.kind is faults.Misworded:
            return faults.Misworded(*self._facts, miss.printed, miss.wanted, literal=miss.literal)
        then_asks = self._number < len(self._asked)
        if miss.kind is faults.NotAsDescribed:
            return faults.NotAsDescribed(*self._facts, miss.printed, "", then_asks, miss.described)
        return miss.kind(*self._facts, miss.printed, miss.wanted, then_asks)

    def _judge_reply(self, turn: ScriptedTurn, lines: range) -> None:
        reply, is_wrong = Reply(self._transcript, lines, turn, self._literals), False
        # What is missing says more than what stands in its place.
        for check in sorted(turn.checks, key=lambda check: check.how == "never"):
            place, miss = self._situation_of(check), reply.miss(check)
            if not miss:
                self._met.update([place, WORDING] if check.how in WORDED else [place])
            elif place == SECRET_KEPT:
                self._broke(place, faults.GivenAway(*self._facts, miss.printed), miss.line)
                self._unmet -= 1  # it says nothing against the secret being this one
            elif issubclass(miss.kind, faults.Slip):
                self._met.add(place)
                self._broke(WORDING, self._fault(miss), miss.line)
                self._unmet -= 1
            elif not is_wrong and (check.how != "asks" or reply.asks):
                is_wrong = True
                self._wrong_reply(place, miss, turn)
            elif miss.kind is faults.Said and any(faults.is_not_said(s.fault) for s in self._sightings):
                # Kept as a symptom, so that an edit which only says more cannot pass for a mend.
                said = faults.Said(*self._facts, miss.printed, miss.wanted)
                self._broke(place, said, miss.line, faults.is_not_said)
            else:
                self._open.add(place)
                self._unmet += 1

    def _broke(self, place: Situation, fault: Fault, line: int | None, *accounts: Account) -> None:
        self._open.add(place)
        self._unmet += 1
        if any((each.fault.kind, each.fault.topic) == (fault.kind, fault.topic) for each in self._sightings):
            return
        if place.rule == "replies":
            accounts += (faults.WrongFunctionIn(self._script.name),)
        if place.rule in ("replies", "questions") and self._facts[-1] is not None:
            accounts += (faults.ChangeIn(self._script.name),)
        start = self._asked[self._number - 1].line + 1 if self._number else 0
        prompts = sum(question.line < start for question in self._transcript.questions)
        self._sightings.append(Sighting(fault, place, line, prompts, accounts=accounts))

    def _situation_of(self, check: TextCheck) -> Situation:
        if gives_away(self._script) and check == ("never", str(self._secret)):
            return SECRET_KEPT
        return self._in("questions" if check.how == "asks" else "replies")

    def _in(self, rule: str) -> Situation:
        return situation(rule, self._script)

    @property
    def _facts(self) -> tuple[str, int, str | None, int | None]:
        is_picked = self._script.secret and self._number >= self._script.secret.turn
        typed = self._turns[self._number].typed
        return self._script.name, self._script.order, typed, self._secret if is_picked else None

    @property
    def _last_line(self) -> int | None:
        return len(self._transcript.lines) - 1 if self._transcript.lines else None
