"""One built program in its sandbox, ready to play any number of scenarios."""

import signal
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from grader._base.files import lay_out
from grader._build import java
from grader._build.language import CRASH_MARK, Language, Program, Workshop
from grader._run.conversation import Script, State, scripted
from grader._run.fresh import Played, play_fresh
from grader._run.polling import with_time_to_spin
from grader._run.transcript import End, Transcript
from grader._run.warm import HostLostError, WarmHost
from grader._sandbox.watchdog import Breach
from grader._suite.case import arguments_for
from grader._suite.scenario import Scenario
from grader._suite.settings import Settings

_MOST_LOST_HOSTS = 3
_KEPT_OF_A_FLOOD = 8192
_SIGNAL_MEANINGS = {
    "SIGSEGV": "segmentation fault",
    "SIGABRT": "aborted",
    "SIGFPE": "arithmetic error, such as division by zero",
    "SIGXFSZ": "wrote too large a file",
}


class Session:
    def __init__(
        self,
        language: Language,
        workshop: Workshop,
        program: Program,
        settings: Settings,
        *,
        job_control: bool,
        warm: bool,
    ) -> None:
        self._language, self._workshop, self._program = language, workshop, program
        self._settings, self._job_control = settings, job_control
        self.warm = warm and program.can_stay_warm
        self._host: WarmHost | None = None
        self._polls = False
        self._warm_cases = self._lost_hosts = 0
        programs = workshop.box.program
        self._folder: Path = programs / str(len(list(programs.iterdir())))
        lay_out(programs, {f"{self._folder.name}/{n}": data for n, data in program.files.items()})
        self._crash_places: dict[str, str] = {}

    def close(self) -> None:
        host, self._host = self._host, None
        if host:
            host.close()

    def play(
        self,
        scenario: Scenario,
        *,
        fresh: bool = False,
        cut_after: float | None = None,
        script: Script | None = None,
    ) -> Transcript:
        """`cut_after` shortens the time limits. A `script` takes the place of the scenario's."""
        limits = self._settings.limits
        arguments = arguments_for(self._settings, scenario)
        files = {name: text.encode() for name, text in scenario.files.items()}
        command = self._language.command(
            self._workshop, self._program, self._folder, limits, arguments
        )
        if cut_after is not None:
            cpu_seconds = cut_after + self._language.startup_cpu_seconds
            command = replace(
                command,
                cpu_seconds=min(limits.cpu_seconds, cpu_seconds),
                wall_seconds=min(limits.wall_seconds, cut_after),
            )
        if self._polls:
            command = with_time_to_spin(command, len(scenario.stdin))
        most_output = limits.output_kb * 1024
        if self.warm and not fresh and script is None:
            try:
                lines = scripted(iter(scenario.stdin))
                played = self._warm_host().play(files, arguments, lines, command, most_output)
                self._warm_cases += 1
                return self._transcript(played, cut_after, warm=True)
            except HostLostError:
                self._lost_hosts += 1
                self.warm = self._warm_cases > 0 and self._lost_hosts < _MOST_LOST_HOSTS
        self.close()
        box = self._workshop.box
        box.reset(files)
        played = play_fresh(
            box,
            command,
            script or scripted(iter(scenario.stdin)),
            most_output,
            job_control=self._job_control,
            alone=self._workshop.alone,
            polls=self._polls,
            test_for_polling=not self._polls and cut_after is None and script is None,
        )
        if played.polls:
            self._polls, self.warm = True, False
            return self.play(scenario)
        return self._transcript(played, cut_after, warm=False)

    def _warm_host(self) -> WarmHost:
        if self._host and self._host.worn_out:
            self.close()
        if self._host is None:
            limits = self._settings.limits
            command = java.host_command(self._workshop, self._program, self._folder, limits)
            self._host = WarmHost(self._workshop.box, command)
        return self._host

    def _transcript(self, played: Played, cut_after: float | None, *, warm: bool) -> Transcript:
        talk, watchdog = played.talk, played.watchdog
        cpu_seconds = max(played.exit.cpu_seconds, watchdog.cpu_seconds)
        breach = talk.breach
        if breach is None and not self._polls and cpu_seconds > self._settings.limits.cpu_seconds:
            breach = Breach.CPU
        turns = list(talk.turns)
        if breach:
            end, cause = self._breach(breach)
            turns[-1] = turns[-1][:_KEPT_OF_A_FLOOD]
        elif cause := self._crash(turns, played.exit.code if talk.state is State.ENDED else 0):
            end = End.CRASHED
            turns[-1] = CRASH_MARK.sub(b"", turns[-1])
        else:
            end = End.WAITING if talk.state is State.READING else End.EXITED
        was_cut = end is End.TIMED_OUT and cut_after is not None
        return Transcript(
            turns=tuple(turns),
            end=end,
            cause=f"{cause} (stopped early, as on other cases it hung)" if was_cut else cause,
            seconds=max(cpu_seconds, watchdog.longest_sleep),
            cut_after=cut_after if was_cut else None,
            warm=warm,
            overloaded=watchdog.overloaded,
        )

    def _breach(self, breach: Breach) -> tuple[End, str]:
        limits = self._settings.limits
        return {
            Breach.CPU: (End.TIMED_OUT, f"the limit is {limits.cpu_seconds:g} s of CPU time"),
            Breach.WALL: (End.TIMED_OUT, f"the limit is {limits.wall_seconds:g} s for an answer"),
            Breach.OUTPUT: (End.FLOODED, f"the limit is {limits.output_kb} KB"),
            Breach.MEMORY: (End.CRASHED, f"over {limits.memory_mb} MB of memory"),
            Breach.PROCESSES: (End.CRASHED, f"over {limits.processes} processes and threads"),
            Breach.DISK: (End.CRASHED, f"over {limits.disk_mb} MB of files"),
        }[breach]

    def _crash(self, turns: Sequence[bytes], code: int) -> str:
        output = b"".join(turns)
        named = self._language.crash(self._program, output.decode(errors="replace"), code)
        if code >= 0:
            return named or ""
        name = next((s.name for s in signal.Signals if s == -code), f"signal {-code}")
        meaning = named or _SIGNAL_MEANINGS.get(name)
        mark = CRASH_MARK.search(output)
        place = self._place(mark[1].decode()) if mark else ""
        return (f"{name} ({meaning})" if meaning else name) + place

    def _place(self, addresses: str) -> str:
        if addresses not in self._crash_places and (locate := self._language.locate_crash):
            place = locate(self._workshop, self._program, self._folder, addresses)
            self._crash_places[addresses] = place
        return self._crash_places.get(addresses, "")
