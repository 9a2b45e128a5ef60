"""The desk's queue, in which a team is one entry."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from grader._marking.results import Grade
from grader._reports.queue import Question, questions_about, queue
from grader._review.teams import team_key, team_name, teams_in


@dataclass(frozen=True)
class Waiting:
    name: str  # of the student, or of every member
    questions: Sequence[Question]

    @property
    def result(self) -> Grade:
        """Whose page to open first."""
        return self.questions[0].result

    @property
    def is_unmarked(self) -> bool:
        return any(each.is_marking for each in self.questions)


def waiting_in(results: Sequence[Grade]) -> list[Waiting]:
    """The most urgent first."""
    names = {team_key(team[0]): team_name(team) for team in teams_in(results)}
    asked: dict[object, dict[tuple[str, str], Question]] = {}
    for each in (question for own in queue(results) for question in own):
        asked.setdefault(team_key(each.result), {}).setdefault((each.key, each.fact), each)
    return [Waiting(names[team], list(own.values())) for team, own in asked.items()]


def next_waiting(
    result: Grade, teams: Sequence[Sequence[Grade]], is_mine: Callable[[Grade], bool]
) -> Grade | None:
    """Marking and rulings are done once for a team. Any other question is settled for each member,
    as its answer may be an adjustment, which is personal."""
    place = next(i for i, team in enumerate(teams) if any(each is result for each in team))
    own = teams[place].index(result)

    def has_own_question(member: Grade) -> bool:
        return any(question.can_be_settled for question in questions_about(member))

    others = (each for team in (*teams[place + 1 :], *teams[:place]) for each in team)
    teammate = next(filter(has_own_question, teams[place][own + 1 :]), None)
    return teammate or next(filter(questions_about, filter(is_mine, others)), None)
