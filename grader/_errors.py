"""The two kinds of failure that are not a student's."""


class UsageError(Exception):
    """Bad input or configuration. The message names the file, the place and the cause."""


class GraderError(Exception):
    """The grader itself could not do its job."""
