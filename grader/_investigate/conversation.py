"""One game's prompts and answers, kept so that the game can be played again."""

from grader._model.running import Answer


class Conversation:
    """Asks `answer` about each prompt once, as it keeps track of the game, however often that is played."""

    def __init__(self, answer: Answer) -> None:
        self._answer: Answer | None = answer
        self._said: list[tuple[str, int, str | None]] = []
        self._place = 0
        self._strayed = False  # the program printed something else the second time

    def rewind(self) -> None:
        self._place = 0

    def close(self) -> None:
        """The game is over, so another playing of it that goes further has strayed."""
        self._answer = None

    @property
    def has_begun(self) -> bool:
        return bool(self._said)

    @property
    def caught_up(self) -> bool:
        return not self._strayed and self._place == len(self._said)

    def __call__(self, output: str, site: int) -> str | None:
        if self._place == len(self._said) and self._answer:
            self._said.append((output, site, self._answer(output, site)))
        elif self._place == len(self._said) or self._said[self._place][:2] != (output, site):
            self._strayed = True
            return None
        self._place += 1
        return self._said[self._place - 1][2]
