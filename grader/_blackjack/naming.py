"""What a Blackjack hand-in is called."""

import re

from grader._model.exercise import Identity
from grader._model.naming import Naming, topic_of

FILE_NAME = "blackjack_<name>.py"


def naming(identity: Identity) -> Naming:
    return Naming(
        file_name=identity.file_name,
        topic=topic_of(identity.file_name, r"black[ _-]?jack"),
        title=identity.title,
        purpose="plays the game",
        sign_in_source="dealer",
        topical_words=re.compile(r"casino|classic|game|milestone", re.IGNORECASE),
        always_prints=True,
    )
