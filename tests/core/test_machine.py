import os

import pytest

from matcher.core import machine


@pytest.fixture
def confine(tmp_path, monkeypatch):
    def write(memberships, files):
        for name, text in {"memberships": memberships, **files}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)

    monkeypatch.setattr(machine, "_CONTROL_GROUPS", tmp_path)
    monkeypatch.setattr(machine, "_MEMBERSHIPS", tmp_path / "memberships")
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(64), raising=False)
    machine._core_quotas.cache_clear()
    yield write
    machine._core_quotas.cache_clear()


@pytest.mark.parametrize(
    ("memberships", "files", "cores"),
    [
        ("0::/\n", {"cpu.max": "150000 100000\n"}, 2),
        ("0::/\n", {"cpu.max": "max 100000\n"}, 64),
        ("0::/jobs/7\n", {"jobs/cpu.max": "300000 100000\n", "jobs/7/cpu.max": "max 100000\n"}, 3),
        ("4:cpu,cpuacct:/docker/a\n", {"cpu/cpu.cfs_quota_us": "400", "cpu/cpu.cfs_period_us": "100"}, 4),
        ("4:cpu,cpuacct:/\n", {"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100"}, 64),
        ("", {}, 64),
    ],
)
def test_a_quota_on_any_enclosing_group_limits_the_cores(confine, memberships, files, cores):
    confine(memberships, files)
    assert machine.usable_cores() == cores


@pytest.mark.parametrize(
    ("memberships", "file"),
    [("0::/job\n", "job/memory.max"), ("9:memory:/a\n", "memory/memory.limit_in_bytes")],
)
def test_a_memory_limit_counts(confine, memberships, file):
    confine(memberships, {file: "1000\n"})
    assert machine.free_memory() < 1000
