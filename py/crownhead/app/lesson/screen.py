"""Which task is shown, and what the player can do with it."""

from crownhead.app.host import Host
from crownhead.app.lesson.progress import Progress
from crownhead.app.lesson.trial import Trial
from crownhead.app.lesson.views import LessonView, NoLessonView
from crownhead.app.screen import Screen, intent
from crownhead.app.storage.records import Json
from crownhead.app.views import Link
from crownhead.coach.lessons.course import stages
from crownhead.coach.lessons.exercise import Exercise
from crownhead.coach.lessons.task import Stage, Task
from crownhead.errors import CrownheadError, excerpt
from crownhead.notation.link import linked_rules, rules_params
from crownhead.rules.ruleset import Rules


class LessonScreen(Screen):
    stage: Stage

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.progress = Progress(host.library)
        self.trial: Trial | None = None

    def save(self) -> Json:
        if not (trial := self.trial):
            return {}
        moves = [str(move) for move in trial.played()]
        return {"link": self._address(trial), "moves": moves, "is_helped": trial.is_helped}

    def restore(self, saved: Json) -> None:
        if saved:
            self.trial = self._begin(saved["link"])
            self.trial.replay(saved["moves"])
            self.trial.is_helped = bool(saved["is_helped"])

    async def catch_up(self) -> bool:
        return await self.progress.catch_up()

    def open(self, params: dict[str, str]) -> None:
        """A task is taken up where it was left, unless it was solved and is asked for anew."""
        left, self.trial = self.trial, None
        trial = self._begin(params)
        wanted = trial.exercise
        is_same = left and (left.exercise.rules, left.exercise.task) == (wanted.rules, wanted.task)
        self.trial = left if left and is_same and left.state() != "solved" else trial

    async def think(self) -> None:
        if trial := self.trial:
            await trial.think(lambda: self._note(trial))

    def view(self) -> LessonView | NoLessonView:
        if not (trial := self.trial):
            return NoLessonView(stage=None)
        stage, rules, task = self.stage, trial.exercise.rules, trial.exercise.task
        medals = self.progress.medals(rules, stage)
        return LessonView(
            **trial.view(),
            address=self._address(trial),
            stage=stage.name,
            task=task.name,
            number=stage.tasks.index(task) + 1,
            tasks=[
                {"link": _link(rules, stage, each), "medal": medal}
                for each, medal in zip(stage.tasks, medals, strict=True)
            ],
            next=self._next(rules, task),
            is_stage_done=trial.state() == "solved" and task == stage.tasks[-1] and all(medals),
        )

    @intent
    def move(self, move: str, fen: str) -> None:
        if self.trial:
            self.trial.play(move, fen)

    @intent
    def retry(self) -> None:
        if self.trial:
            self.trial.retry()

    @intent
    def restart(self) -> None:
        """Once a task is solved, it can be played afresh for a better medal."""
        if self.trial and self.trial.state() == "solved":
            self.trial = Trial(self.host, self.trial.exercise)
        elif self.trial:
            self.trial.restart()

    @intent(interrupts=False)
    def hint(self) -> None:
        if self.trial:
            self.trial.hint()

    def _begin(self, params: Link) -> Trial:
        """With no task named, a stage opens at the first that is not done."""
        rules, name = linked_rules(params), params.get("stage", "")
        if not (stage := stages(rules).get(name)):
            raise _no_such_lesson(name)
        medals = self.progress.medals(rules, stage)
        undone = stage.tasks[0 if all(medals) else medals.index(None)]
        name = params.get("task", undone.name)
        if not (task := next((each for each in stage.tasks if each.name == name), None)):
            raise _no_such_lesson(name)
        self.stage = stage
        return Trial(self.host, Exercise(task, rules))

    def _note(self, trial: Trial) -> None:
        if trial.state() == "solved":
            rules, task = trial.exercise.rules, trial.exercise.task
            self.progress.award(rules, self.stage, task, "silver" if trial.is_helped else "gold")
        self.redraw()

    def _address(self, trial: Trial) -> Link:
        return _link(trial.exercise.rules, self.stage, trial.exercise.task)

    def _next(self, rules: Rules, task: Task) -> Link | None:
        course = [(stage, each) for stage in stages(rules).values() for each in stage.tasks]
        later = course[course.index((self.stage, task)) + 1 :]
        return _link(rules, *later[0]) if later else None


def _link(rules: Rules, stage: Stage, task: Task) -> Link:
    return {**rules_params(rules), "stage": stage.name, "task": task.name}


def _no_such_lesson(name: str) -> CrownheadError:
    return CrownheadError(
        "no_such_lesson", 'these rules have no lesson named "{name}"', name=excerpt(name)
    )
