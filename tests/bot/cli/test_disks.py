"""`serve` and `doctor` on disks that last and disks that don't. Each machine is a made-up mount table."""

from pathlib import Path

import pytest

from bot.cli import main
from bot.upkeep import disks


def mount(point, kind="ext4", device="8:16", origin="/", options="rw"):
    return f"40 30 {device} {origin} {point} rw,relatime shared:1 - {kind} source {options}\n"


DISK = mount("/", device="8:1")
DOCKER = mount("/", "overlay", "0:50", options="rw,lowerdir=/l,upperdir=/var/lib/docker/overlay2/ab/diff,workdir=/w")
ROUTER = mount("/", "overlay", "0:20", options="rw,lowerdir=/,upperdir=/overlay/upper,workdir=/overlay/work")
VOLUME = mount("/nw")
MEMORY = mount("/nw", "tmpfs", "0:30")
EMPTY_DIR = mount("/nw", origin="/var/lib/kubelet/pods/ab/volumes/kubernetes.io~empty-dir/data")


@pytest.fixture
def machine(tmp_path, monkeypatch):
    def describe(mounts, **environment):
        (tmp_path / "mountinfo").write_text(mounts)
        monkeypatch.setattr(disks, "MOUNT_TABLE", tmp_path / "mountinfo")
        for name, value in {"NEXTWAR_DB": "/nw/games.db", **environment}.items():
            monkeypatch.setenv(name, value)

    return describe


@pytest.mark.parametrize(
    ("mounts", "environment", "cause", "remedy"),
    [
        (DISK, {"DYNO": "worker.1"}, "Heroku erases", "a host that has a persistent disk"),
        (DISK + VOLUME, {"DYNO": "worker.1"}, "Heroku erases", "NEXTWAR_DB"),
        (DISK, {"DYNO": "worker.1", "NEXTWAR_DB": "/tmp/games.db"}, "Heroku erases", "NEXTWAR_DB"),
        (DISK, {"RENDER": "true"}, "Render erases", "Add a persistent disk"),
        (DISK + mount("/nw-other"), {"FLY_MACHINE_ID": "1"}, "Fly.io erases", "fly volumes create"),
        (DISK, {"RAILWAY_REPLICA_ID": "1", "RAILWAY_VOLUME_MOUNT_PATH": "/data"}, "Railway erases", "volume"),
        (DISK + MEMORY, {"K_SERVICE": "nextwar"}, "Cloud Run erases", "volume"),
        (DOCKER, {}, "the container's own layer", "docker run -v"),
        (DOCKER + EMPTY_DIR, {}, "emptyDir", "persistent volume"),
        (DISK + VOLUME + MEMORY, {}, "in memory", "NEXTWAR_DB"),
        (DISK + mount(r"/nw\040a", "tmpfs"), {"NEXTWAR_DB": "/nw a/games.db"}, "in memory", "NEXTWAR_DB"),
        (DOCKER + VOLUME, {"NEXTWAR_BACKUP_DIR": "/nw-backups"}, "every backup", "NEXTWAR_BACKUP_DIR"),
    ],
)
def test_a_disk_that_is_erased_is_refused(mounts, environment, cause, remedy, machine, served, capsys, monkeypatch):
    machine(mounts, **environment)
    assert (main(["serve"]), served) == (1, [])
    refusal = capsys.readouterr().err.removeprefix("nextwar: The bot has not started. ")
    assert cause in refusal
    assert remedy in refusal
    monkeypatch.delenv("DISCORD_TOKEN")
    assert main(["doctor"]) == 1
    assert f"PROBLEM  {refusal}" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("mounts", "environment"),
    [
        (DISK, {}),
        ("", {}),
        (ROUTER, {}),
        (DOCKER + VOLUME, {}),
        (DISK + MEMORY + VOLUME, {}),
        (DOCKER + VOLUME, {"DYNO": "dokku.1"}),
        (DISK + VOLUME, {"FLY_MACHINE_ID": "1"}),
        (DOCKER + VOLUME, {"RENDER": "true"}),
        (DISK, {"RENDER": "opengl"}),
        (DISK, {"RAILWAY_PROJECT_ID": "1"}),
        (DISK, {"RAILWAY_REPLICA_ID": "1", "RAILWAY_VOLUME_MOUNT_PATH": "/nw"}),
        (DOCKER + VOLUME, {"NEXTWAR_BACKUP_DIR": "/nw-backups", "NEXTWAR_BACKUP_HOURS": "0"}),
    ],
)
def test_a_disk_that_may_last_is_served(mounts, environment, machine, served, capsys):
    machine(mounts, **environment)
    assert (main(["serve"]), len(served), capsys.readouterr().err) == (0, 1, "")


@pytest.mark.parametrize("mounts", [DOCKER, DISK + mount("/tmp", "tmpfs")])
def test_a_temporary_folder_is_served_with_a_warning(mounts, machine, served, capsys):
    machine(mounts, NEXTWAR_DB="/tmp/trial/games.db")
    assert (main(["serve"]), len(served)) == (0, 1)
    assert "every game would be lost" in capsys.readouterr().err


def test_a_link_is_judged_by_where_it_leads(machine, served, capsys):
    Path("games.db").symlink_to("/nw/games.db")
    machine(DISK + MEMORY, NEXTWAR_DB="games.db")
    assert main(["serve"]) == 1
    assert "/nw/games.db is in memory" in capsys.readouterr().err


def test_doctor_names_a_network_disk(machine, capsys):
    machine(DISK + mount("/nw", "nfs4"))
    assert main(["doctor"]) == 1
    assert "network disk (nfs4)" in capsys.readouterr().out
