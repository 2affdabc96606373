"""Tasks that differ between students: whose variant is whose."""

import hashlib
import unicodedata
from dataclasses import replace
from typing import Any

from helpers.checks.catalog import VisibleExercise
from helpers.checks.verdicts import NotAttempted

STUDENT = "STUDENT"
NO_ID = (
    'Type your login or student number between the quotes of `STUDENT = ""`, near the top, and '
    "run that cell. Your own tasks depend on it."
)


def tidy_id(typed: object) -> str:
    """An id without its letter case, its spaces and any invisible characters."""
    text = unicodedata.normalize("NFKC", str(typed)).casefold()
    return "".join(letter for letter in text if unicodedata.category(letter)[0] not in "CZ")


def pick(salt: str, student: object, count: int) -> int:
    """Which of a task's `count` variants is this student's."""
    return int.from_bytes(hashlib.sha256(f"{salt}/{tidy_id(student)}".encode()).digest()) % count


def own_variant(exercise: VisibleExercise, namespace: dict[str, Any]) -> VisibleExercise:
    """The exercise with only the variant of the notebook's STUDENT, or else `NotAttempted`."""
    if not exercise.variants:
        return exercise
    student = namespace.get(STUDENT, "")
    if len(exercise.variants) > 1 and not tidy_id(student):
        raise NotAttempted(NO_ID)
    variant = exercise.variants[pick(exercise.salt, student, len(exercise.variants))]
    return replace(exercise, parts=variant.parts, variants=[variant])


def with_pasted(exercise: VisibleExercise, namespace: dict[str, Any]) -> dict[str, Any]:
    """A lesson's function, pasted over its twist's, is judged, so that it is told what it lacks."""
    if exercise.base in namespace and exercise.name not in namespace:
        return namespace | {exercise.name: namespace[exercise.base]}
    return namespace
