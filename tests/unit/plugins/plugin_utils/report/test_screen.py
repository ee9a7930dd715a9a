import os

import pytest
from ansible_collections.torchyard.gpu.plugins.action.build_wait import progress_line
from ansible_collections.torchyard.gpu.plugins.plugin_utils.progress import Progress
from ansible_collections.torchyard.gpu.plugins.plugin_utils.report.screen import Screen
from ansible_collections.torchyard.gpu.plugins.plugin_utils.report.stage import Remarks

NODES = [f"n{number}" for number in range(1, 51)]


class Terminal:
    """Keeps what a terminal would show, which knows only the carriage return and the new line."""

    def __init__(self):
        self.lines, self.column, self.now = [""], 0, 0

    def write(self, text):
        for character in text:
            if character in "\r\n":
                self.lines, self.column = self.lines + [""] * (character == "\n"), 0
            else:
                self.lines[-1] = self.lines[-1][: self.column] + character + self.lines[-1][self.column + 1 :]
                self.column += 1

    def display(self, text, log_only=False):
        self.write("" if log_only else f"{text}\n")

    def flush(self):
        self.lines = [line.rstrip() for line in self.lines]

    def fileno(self):
        return 1


@pytest.fixture
def terminal(monkeypatch):
    monkeypatch.setattr(os, "get_terminal_size", lambda file=1: os.terminal_size((60, 24)))
    return Terminal()


def test_a_terminal_keeps_no_progress_and_no_rest_of_it_beside_a_message(terminal):
    screen = Screen(terminal.display, terminal, lambda: terminal.now)
    screen.start_task("Build", "a", "Wait for torch")
    screen.display(Progress("[a] torch: compiling, step 5 of 9, with many more words than fit"))
    screen.refresh()
    assert terminal.lines == ["[a] torch: compiling, step 5 of 9, with many more words..."]
    screen.display("Short.")
    screen.refresh()
    screen.clear()
    screen.refresh()
    assert terminal.lines == ["Short.", ""]


@pytest.mark.parametrize(
    ("columns", "shown"),
    [
        (80, "[gpu01.example.org] flash-attn: compiling, step 27 of 73, 12 to 24 min left,..."),
        (
            120,
            "Build    [gpu01.example.org] flash-attn: compiling, step 27 of 73, 12 to 24 min left, 16 at a time (0 s)",
        ),
    ],
)
def test_the_time_left_fits_a_terminal_beside_a_full_host_name(terminal, monkeypatch, columns, shown):
    monkeypatch.setattr(os, "get_terminal_size", lambda file=1: os.terminal_size((columns, 24)))
    screen = Screen(terminal.display, terminal, lambda: terminal.now)
    screen.start_task("Build", "gpu01.example.org", "Wait for flash-attn")
    state = {"phase": "compiling", "step": 27, "steps": 73, "jobs": 16, "seconds_left": 720}
    screen.display(Progress(f"[gpu01.example.org] flash-attn: {progress_line(state)}"))
    screen.refresh()
    assert terminal.lines == [shown]


def test_a_pipe_gets_like_progress_once_and_a_line_after_each_minute_of_silence(terminal):
    screen = Screen(terminal.display, None, lambda: terminal.now)
    for name in NODES:
        screen.start_task("Deploy", name, "Send the wheels")
    for name in NODES[:5]:
        screen.display(Progress(f"[{name}] sending torch.whl"))
    for terminal.now in (59, 61, 100):
        screen.refresh()
    assert terminal.lines == [
        "[n1] sending torch.whl",
        "[n[1:5]] sending torch.whl (1 min 1 s)",
        "[n[6:50]] Send the wheels (1 min 1 s)",
        "",
    ]


def test_a_pipe_is_not_told_of_a_task_that_has_only_begun(terminal):
    screen = Screen(terminal.display, None, lambda: terminal.now)
    terminal.now = 61
    screen.start_task("Prepare", "a", "Enter the container")
    screen.refresh()
    screen.start_task("Prepare", "a", "Install ROCm")
    terminal.now = 65
    screen.refresh()
    assert terminal.lines == ["[a] Install ROCm (4 s)", ""]


@pytest.mark.parametrize(
    ("text", "general"), [("{}: Slow.", "Slow."), ("[{}] Slow.", "Slow."), ("Host '{}' is slow.", "This host is slow.")]
)
def test_a_message_that_names_its_host_is_still_kept_once(text, general):
    remarks = Remarks()
    for name in NODES:
        remarks.add(name, text.format(name))
    assert (remarks.take(), remarks.take()) == ([f"n[1:50]: {general}"], [])
