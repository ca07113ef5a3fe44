"""A run of the student's program, as a check sees it.

It holds no process. It asks the `Performance` for the transcript that it needs, and tells it of any fault.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NoReturn

from grader._dialogue import faults
from grader._dialogue.matching import holds
from grader._dialogue.replies import Miss, Reply
from grader._dialogue.script import How, ScriptedTurn, TextCheck
from grader._model.faults import FAILED_RUNS
from grader._model.running import END_OF_INPUT, Ending
from grader._session.folders import contents, file_left
from grader._session.transcript import Transcript

from . import check_faults, patterns
from .choices import in_order
from .expectations import expect_picked_from
from .performance import CheckMisuse, Moment, Performance, Seen
from .secret_words import SECRET_WORD


class _Lines(list[str]):
    """A line that is not there is the program's fault, and no error of the check's."""

    too_few: Callable[[], NoReturn]

    def __getitem__(self, place: Any) -> Any:
        if isinstance(place, int) and not -len(self) <= place < len(self):
            self.too_few()
        return super().__getitem__(place)


class ProgramRun:
    """A run of the program. All that it tells is about the reply to the last line that was typed."""

    def __init__(self, performance: Performance, moment: Moment) -> None:
        self._performance, self._moment = performance, moment
        self._arrive(moment)

    def type(self, *lines: object) -> None:
        """Type each line in turn. The program must be asking for it. `CTRL_D` ends the input."""
        for line in map(str, lines):
            if line != END_OF_INPUT and re.search(r"[\x00-\x08\x0a-\x1f]|.{1001}", line):
                raise CheckMisuse("what is typed must be one short line of text")
            if not self.asks:
                self._ended_early()
            self._arrive(self._moment._replace(typed=(*self._moment.typed, line)))

    @property
    def asks(self) -> bool:
        """Whether it is waiting for a line."""
        return self._sound().ending.kind == "stopped"

    @property
    def prompt(self) -> str:
        """The question that it is asking, or an empty text."""
        run = self._sound()
        return run.wording(run.questions[-1]).strip() if self.asks else ""

    @property
    def text(self) -> str:
        """All that it printed, with its prompt."""
        run = self._sound()
        return "\n".join(run.lines[number] for number in self._span(run))

    @property
    def lines(self) -> list[str]:
        """What it printed, without prompts, empty lines or spaces at the end."""
        lines = _Lines(line for _, line in self._numbered(prompts=False))
        lines.too_few = lambda: self._unmet(f"It printed only {len(lines)} of the lines that it should.")
        return lines

    @property
    def raised(self) -> str:
        """The error that stopped it, such as "ValueError", or an empty text. Once asked, that is no crash."""
        self._performance.look_at(self._moment)
        self._performance.crashes.pop(self._moment.setup, None)
        return self._raised

    @property
    def exit_status(self) -> int:
        self.expect_ends()
        return 1 if self._raised else self._sound().ending.status

    def says(self, text: object) -> bool:
        """Whether it printed this, in any case and any sentence. `valid` is not found in `invalid`."""
        return holds(self.text, str(text))

    def find(self, pattern: str) -> Any:
        """The values in the first line that is like `Rolled: <number> <number>`. There must be one."""
        found = self._found(pattern)
        if not found:
            self._no_line_like(pattern)
        self._point_at(found[0][0])
        return found[0][1]

    def find_all(self, pattern: str) -> list[Any]:
        """The values in each such line. There must be one at least."""
        self.find(pattern)
        self._performance.flagged = None
        return [values for _, values in self._found(pattern)]

    def file(self, name: str) -> str:
        """The text of a file, once the program has ended. The run must have been given `files`."""
        if not self._moment.setup.given.reports_files:
            raise CheckMisuse("to read a file, start the run with `program.run(files={})`")
        self.expect_ends()
        if not (left := file_left(self._sound(), name)):
            self._unmet(f"It left no file called `{name}`.")
        return contents(left).decode(errors="replace").replace("\r\n", "\n")

    def secret(self, words: Iterable[str]) -> str:
        """Which of these words the program has picked, and holds. Each must be able to come up."""
        self._sound()
        options = tuple(in_order(words))
        word = self._performance.secret(self._moment._replace(secret_among=options))
        expect_picked_from(word, options, SECRET_WORD)
        self._performance.setting = f"The secret was `{word}`."
        return word

    def expect_says(self, *texts: object, never: Sequence[str] = ()) -> None:
        """It must say each of the texts, and none of those under `never`."""
        forbidden = [never] if isinstance(never, str) else never
        self._expect_text(*(("says", text) for text in texts), *(("never", text) for text in forbidden))

    def expect_never(self, *texts: object) -> None:
        self._expect_text(*(("never", text) for text in texts))

    def expect_line(self, *lines: object) -> None:
        """It must print each as a whole line, in this order."""
        self._expect_text(*(("line", line) for line in lines))

    def expect_exactly(self, *lines: object) -> None:
        """These must be all its lines, apart from prompts and empty lines."""
        self._expect_text(("exactly", "\n".join(map(str, lines))))

    def expect_asks(self, text: str = "") -> None:
        """It must be waiting for a line, with a question that holds this text."""
        if not self.asks:
            self._ended_early()
        self._expect_text(("asks", text))

    def expect_ends(self) -> None:
        if self.asks:
            self._kept_asking()
        self._performance.met += 1

    def _arrive(self, moment: Moment) -> None:
        """A crash is held back, as the check may be about to ask for it."""
        self._moment, self._raised = moment, ""
        self._run = run = self._performance.transcript(moment)
        if not (ending := self._ending(run)).failed:
            return
        fault = FAILED_RUNS[ending.kind](ending, self._facts[2])
        if ending.kind != "crash":
            self._performance.fail(fault, last_line(run))
        self._raised = ending.error
        self._performance.crashes[moment.setup] = Seen(fault, moment, last_line(run))

    def _ending(self, run: Transcript) -> Ending:
        return run.ending

    def _sound(self) -> Transcript:
        """The run so far, unless it has crashed and the check has not asked about that."""
        self._performance.look_at(self._moment)
        if self._raised and (crash := self._performance.crashes.get(self._moment.setup)):
            self._performance.fail(crash.fault, crash.line)
        return self._run

    def _span(self, run: Transcript) -> range:
        return run.last.span

    def _numbered(self, prompts: bool = True) -> list[tuple[int, str]]:
        """The reply's lines that are not empty, each with its number in the transcript."""
        run = self._sound()
        left_out = set() if prompts else {question.line for question in run.questions}
        lines = ((number, run.lines[number].rstrip()) for number in self._span(run) if number not in left_out)
        return [(number, line) for number, line in lines if line]

    def _point_at(self, line: int) -> None:
        """If the check now fails, this is the line to show."""
        self._performance.look_at(self._moment, line)

    def _found(self, pattern: str) -> list[tuple[int, Any]]:
        found = []
        for number, line in self._numbered():
            if values := patterns.gaps_filled(pattern, line):
                found.append((number, values[0] if len(values) == 1 else tuple(values)))
        return found

    def _expect_text(self, *wanted: tuple[How, object]) -> None:
        run, checks = self._sound(), tuple(TextCheck(how, str(text)) for how, text in wanted)
        if (self._moment, checks) in self._performance.notebook.right_replies:
            self._performance.met += len(checks)
            return
        reply = Reply(run, self._span(run), ScriptedTurn(self._facts[2], checks), self._performance.literals)
        slips = len(self._performance.slips)
        for each in checks:
            miss = reply.miss(each)
            if miss and miss.kind is faults.Misworded:
                fault = faults.Misworded(*self._facts, miss.printed, miss.wanted, literal=miss.literal)
                self._performance.slips.append(Seen(fault, self._moment, miss.line))
            elif miss:
                miss = miss if each.how == "exactly" else self._at_the_likest_line(miss, checks)
                self._performance.fail(
                    miss.kind(*self._facts, miss.printed, miss.wanted, self.asks), miss.line
                )
            self._performance.met += 1
        if len(self._performance.slips) == slips:
            self._performance.notebook.right_replies.add((self._moment, checks))

    def _at_the_likest_line(self, miss: Miss, checks: Sequence[TextCheck]) -> Miss:
        """Of a long reply, the line to quote is the one that was most likely meant for the missing text."""
        others = [text for how, text in checks if how in ("says", "line") and text.strip()]
        lines = {line.strip(): number for number, line in self._numbered(prompts=False)}
        if miss.kind not in (faults.NotSaid, faults.NoSuchLine) or miss.wanted in lines:
            return miss
        words = set(re.findall(r"\w+", miss.wanted.lower()))
        shared = {line: len(words.intersection(re.findall(r"\w+", line.lower()))) for line in lines}
        likest = [line for line in lines if shared[line] == max(shared.values()) > 0]
        likest = [line for line in likest or lines if not any(holds(line, text) for text in others)] or likest
        return miss._replace(line=lines[likest[0]], printed=likest[0]) if len(likest) == 1 else miss

    def _no_line_like(self, pattern: str) -> NoReturn:
        span, lines = self._span(self._sound()), self.lines
        line = span[-1] if span else None
        if len(lines) > 1:
            self._unmet(f"It printed no line like `{pattern}`.", line)
        self._performance.fail(faults.NoSuchLine(*self._facts, "".join(lines), pattern, self.asks), line)

    def _kept_asking(self) -> NoReturn:
        fault = faults.KeepsAsking(*self._facts, self.prompt, not self.lines)
        self._performance.fail(fault, self._sound().questions[-1].line)

    def _ended_early(self) -> NoReturn:
        run = self._sound()
        kind = faults.EndsEarly if run.questions else faults.NeverAsks
        self._performance.fail(kind(*self._facts), last_line(run))

    def _unmet(self, seen: str, line: int | None = None) -> NoReturn:
        performance = self._performance
        performance.look_at(self._moment)
        performance.fail(check_faults.Unmet(performance.name, performance.line, seen, ""), line)

    @property
    def _facts(self) -> tuple[str, int, str | None, None]:
        typed = self._moment.typed[-1] if self._moment.typed else None
        return self._performance.name, self._performance.order, typed, None


def last_line(run: Transcript) -> int | None:
    return len(run.lines) - 1 if run.lines else None
