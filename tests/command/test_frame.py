"""What every command shares: help, exit statuses, output files and signals."""

import os
import re
import shlex
import shutil
import signal
import subprocess

import pytest

BASKETS = "a b\na\nb c a\n"


def test_every_help_has_examples_that_run(freqbound, examples, tmp_path):
    listing = freqbound("--help").out.partition("SUBCOMMANDS:")[2].partition("Examples:")[0]
    commands = re.findall(r"^  (\w+) ", listing, re.MULTILINE)
    assert {"count", "info"} <= set(commands)
    for asked in [[], *([command] for command in commands)]:
        text = freqbound(*asked, "--help").out
        assert freqbound("help", *asked).out == text
        lines = [shlex.split(line) for line in text.partition("Examples:\n")[2].splitlines() if line]
        assert any(words[1 : len(asked) + 1] == asked for words in lines)
        # Each help's examples need only each other and the files of examples/.
        freqbound.folder = shutil.copytree(examples, tmp_path / "-".join(["examples", *asked]))
        for _, command, *arguments in lines:
            done = freqbound(command, *arguments, status=None)
            assert done.status in ((0, 1) if command in ("audit", "check") else (0,)), done.err
            assert "warning" not in done.err


def test_version(freqbound):
    assert re.fullmatch(r"freqbound \d+\.\d+\.\d+\n", freqbound("--version").out)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "give a command"),
        (["cuont"], "no command 'cuont'"),
        (["count"], "DATA is required"),
        (["count", "-"], "give a query"),
        (["count", "-", "a", "--fromat", "csv"], "--fromat"),
        (["mine", "-", "--min_support", "5%"], "did you mean --min-support?"),
        (["count", "-", "a", "--format", "xml"], "one of table, csv, jsonl"),
        (["count", "-", "a", "--threads", "-1"], "whole number"),
        (["info", "absent.csv"], "cannot read absent.csv: No such file"),
        (["info", "."], "Is a directory"),
        (["info", "-", "-o", "absent/out.txt"], "cannot write absent/out.txt"),
        (["info", "-", "-o", "/dev/full"], "No space left"),
    ],
)
def test_bad_usage(freqbound, arguments, message):
    assert message in freqbound(*arguments, stdin=BASKETS, status=2).err


def test_quiet(freqbound):
    assert freqbound("count", "-", "a", "--quiet", stdin=BASKETS).err == ""


def test_a_failed_run_leaves_the_old_output(freqbound, tmp_path):
    (tmp_path / "out.csv").write_text("old")
    (tmp_path / "out.csv").chmod(0o600)
    (tmp_path / "link.csv").symlink_to("out.csv")
    freqbound("count", "-", "unknown", "-o", "link.csv", stdin=BASKETS, status=2)
    assert (tmp_path / "out.csv").read_text() == "old"
    freqbound("count", "-", "a", "-o", "link.csv", "--format", "csv", stdin=BASKETS)
    assert (tmp_path / "out.csv").read_text() == "query,count\na,3\n"
    assert (tmp_path / "out.csv").stat().st_mode & 0o777 == 0o600
    assert sorted(path.name for path in tmp_path.iterdir()) == ["link.csv", "out.csv"]


def test_a_closed_pipe_ends_the_run_silently(freqbound):
    reader, writer = os.pipe()
    os.close(reader)
    command = [freqbound.command, "count", "-", "a", "--quiet"]
    done = subprocess.run(command, input=BASKETS.encode(), stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (-signal.SIGPIPE, b"")


@pytest.mark.parametrize("options", [[], ["--time-limit", "0.2"]])
def test_waiting_for_input_can_be_stopped(freqbound, tmp_path, options):
    os.mkfifo(tmp_path / "silent")
    command = [freqbound.command, "count", "silent", "a", "-o", "out.txt", *options]
    # Opening the pipe returns once the command has opened it too.
    with (
        subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE) as process,
        (tmp_path / "silent").open("w"),
    ):
        if not options:
            process.send_signal(signal.SIGINT)
        assert process.wait(timeout=60) == 3
        assert (b"time limit" if options else b"interrupted") in process.stderr.read()
    assert [path.name for path in tmp_path.iterdir()] == ["silent"]


def test_info_on_a_summary(freqbound):
    freqbound("summarize", "-", "--min-count", 2, "-o", "small.fqb", stdin=BASKETS)
    (info,) = freqbound("info", "small.fqb", "--format", "jsonl").records
    assert (info["rows"], info["itemsets"], info["min_count"]) == (3, 2, 2)
    assert "a summary, not the data" in freqbound("count", "small.fqb", "a", status=2).err
    assert "need the data" in freqbound("info", "small.fqb", "--where", "a>1", status=2).err


def test_a_list_of_itemsets_is_not_read_as_baskets(freqbound):
    freqbound("mine", "-", "--min-count", 1, "--format", "fimi", "-o", "list.txt", stdin=BASKETS)
    for arguments in (["info"], ["summarize", "--min-count", 1, "-o", "s.fqb"]):
        assert "lists itemsets" in freqbound(*arguments, "list.txt", status=2).err
    (info,) = freqbound("info", "list.txt", "--layout", "baskets", "--format", "jsonl").records
    assert info["rows"] == 7


@pytest.mark.parametrize(
    "arguments",
    [
        ["mine", "in.txt", "--min-count", 1, "-o", "link"],
        ["summarize", "in.txt", "--min-count", 1, "-o", "in.txt"],
        ["count", "-", "--queries", "in.txt", "-o", "in.txt"],
        ["bound", "in.txt", "a", "--proof", "in.txt"],
        ["audit", "in.txt", "--report", "./in.txt"],
    ],
)
def test_an_output_never_replaces_the_input(freqbound, tmp_path, arguments):
    (tmp_path / "in.txt").write_text("a\n")
    (tmp_path / "link").symlink_to("in.txt")
    assert "would replace its own input" in freqbound(*arguments, stdin=BASKETS, status=2).err
    assert (tmp_path / "in.txt").read_text() == "a\n"


def test_a_table_under_the_name_of_a_csv_file_gets_a_warning(freqbound):
    mine = ["mine", "-", "--min-count", 1, "-q", "-o", "out.csv"]
    assert "--format csv" in freqbound(*mine, stdin=BASKETS).err
    assert freqbound(*mine, "--format", "table", stdin=BASKETS).err == ""
