"""Setting the subject. It is a module of its own so that lint-imports can give it one owner."""

from companion.wording import subject


def speak_of(whom: subject.Subject) -> None:
    subject.current.set(whom)
