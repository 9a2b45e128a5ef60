"""The sandbox's `exceptiongroup`, which pytest imports on Python 3.10 and which a grade on a later
Python has not installed. pytest raises one when several clean-ups of one test fail."""

from collections.abc import Sequence


class BaseExceptionGroup(Exception):  # noqa: N818
    def __init__(self, message: str, exceptions: Sequence[BaseException]) -> None:
        super().__init__(message)
        self.message, self.exceptions = message, tuple(exceptions)

    def __class_getitem__(cls, _item: object) -> type:
        return cls


class ExceptionGroup(BaseExceptionGroup):
    pass
