"""The environment and the mount table alone tell whether the host erases a disk."""

import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from bot.findings import Finding
from bot.upkeep.backups import Schedule

MOUNT_TABLE = Path("/proc/self/mountinfo")

_IN_MEMORY = ("tmpfs", "ramfs", "devtmpfs")
_REMOTE = ("nfs", "nfs4", "cifs", "smb3", "fuse.sshfs", "fuse.gcsfuse")
# Routers and some desktops have an overlay that lasts, so only one in a container runtime's store counts.
_CONTAINER_LAYER = re.compile(r"upperdir=[^,]*(docker|containerd|containers/storage|/overlay2/)")
_ELSEWHERE = "Run the bot on a host that has a persistent disk"


@dataclass(frozen=True, slots=True)
class Host:
    """A hosting service erases all but its volumes. A mark is a variable that it sets, as `NAME` or `NAME=VALUE`."""

    name: str
    marks: tuple[str, ...]
    remedy: str = _ELSEWHERE

    @property
    def has_volumes(self) -> bool:
        return self.remedy != _ELSEWHERE


HOSTS = (
    Host("Heroku", ("DYNO",)),
    Host("App Engine", ("GAE_INSTANCE",)),
    Host("Cloud Run", ("K_SERVICE", "CLOUD_RUN_JOB", "CLOUD_RUN_WORKER_POOL"), "Use a host with a local volume"),
    Host("Render", ("RENDER=true", "RENDER_INSTANCE_ID"), "Add a persistent disk to the service"),
    # `railway run` sets Railway's other variables on a developer's own computer too.
    Host("Railway", ("RAILWAY_REPLICA_ID", "RAILWAY_DEPLOYMENT_ID"), "Attach a volume to the service"),
    Host("Fly.io", ("FLY_MACHINE_ID", "FLY_ALLOC_ID"), "Run 'fly volumes create', mount the volume in fly.toml"),
    Host("Koyeb", ("KOYEB_INSTANCE_ID",), "Attach a volume to the service"),
    Host("AWS Fargate", ("AWS_EXECUTION_ENV=AWS_ECS_FARGATE",), "Use a host with a local volume"),
    Host("Azure Container Apps", ("CONTAINER_APP_REPLICA_NAME",), "Use a host with a local volume"),
)


@dataclass(frozen=True, slots=True)
class Mount:
    """This is a line of the mount table. `origin` is the folder of the device that appears at `point`."""

    device: str = ""
    origin: str = ""
    point: Path = Path("/")
    kind: str = ""
    options: str = ""

    @classmethod
    def parse(cls, line: str) -> Self:
        place, _, filesystem = line.partition(" - ")
        _, _, device, origin, point, *_ = place.split(" ")
        kind, *_, options = filesystem.split(" ")
        point = re.sub(r"\\([0-7]{3})", lambda escape: chr(int(escape[1], 8)), point)
        return cls(device, origin, Path(point), kind, options)


@dataclass(frozen=True, slots=True)
class Machine:
    environment: Mapping[str, str]
    mounts: tuple[Mount, ...]

    @classmethod
    def local(cls) -> Self:
        """Describe this machine. Only Linux has a mount table to read."""
        try:
            table = os.fsdecode(MOUNT_TABLE.read_bytes())
        except OSError:
            table = ""
        return cls(os.environ, tuple(Mount.parse(line) for line in table.split("\n") if line))

    def mount_of(self, path: Path) -> Mount:
        """Return the deepest mount that holds the path. Of two at one point, the later hides the earlier."""
        holding = [mount for mount in reversed(self.mounts) if path.is_relative_to(mount.point)]
        return max(holding, key=lambda mount: len(mount.point.parts), default=Mount())

    def host(self) -> Host | None:
        marks = {mark for name, value in self.environment.items() if value for mark in (name, f"{name}={value}")}
        return next((host for host in HOSTS if marks.intersection(host.marks)), None)

    def is_temporary(self, path: Path) -> bool:
        folders = ("/tmp", "/var/tmp", self.environment.get("TMPDIR"))
        return any(path.is_relative_to(Path(folder).resolve()) for folder in folders if folder)

    def is_on_volume(self, path: Path, host: Host) -> bool:
        if (volume := self.environment.get("RAILWAY_VOLUME_MOUNT_PATH")) and path.is_relative_to(volume):
            return True
        mount, root = self.mount_of(path), self.mount_of(Path("/"))
        # Dokku sets Heroku's variable, but runs under Docker and has volumes.
        in_docker = any("docker" in f"{each.origin} {each.options}" for each in self.mounts)
        attached = mount.device != root.device and mount.point != Path("/tmp") and not _erasure(mount)
        return attached and (host.has_volumes or in_docker)


def examine(schedule: Schedule, machine: Machine) -> Iterator[Finding]:
    """Report on the disks of the database and its backups. `serve` does not start if there is a problem."""
    database = _examine(schedule.database, "every game", "NEXTWAR_DB", machine)
    if database:
        yield database
    if database and schedule.folder.is_relative_to(schedule.database.parent):
        return
    if schedule.hours and (backups := _examine(schedule.folder, "every backup", "NEXTWAR_BACKUP_DIR", machine)):
        yield backups


def remote_kind(path: Path, machine: Machine) -> str | None:
    """Name the network file system that holds the path, if one does."""
    kind = machine.mount_of(path.resolve()).kind
    return kind if kind in _REMOTE else None


def _examine(given: Path, contents: str, setting: str, machine: Machine) -> Finding | None:
    path = given.resolve()
    host = machine.host()
    if host and not machine.is_on_volume(path, host):
        cause, remedy = f"on a disk that {host.name} erases at a restart or a deploy", host.remedy
    elif erasure := _erasure(machine.mount_of(path)):
        cause, remedy = erasure
    else:
        return None
    text = f"{path} is {cause}, and {contents} would be lost. {remedy}, and set {setting} to a path there."
    if path.is_file():
        text += " First save the games that it holds, with 'nextwar backup FILE'."
    # Whoever names a temporary folder is trying the bot out, and knows that it won't last.
    return Finding("warning" if machine.is_temporary(path) and not host else "problem", text)


def _erasure(mount: Mount) -> tuple[str, str] | None:
    """Return why the mount does not last and what to do about it, or None if nothing says that it doesn't."""
    if mount.kind in _IN_MEMORY:
        return f"in memory ({mount.kind}), which a reboot erases", "Choose a real disk"
    if mount.kind == "overlay" and _CONTAINER_LAYER.search(mount.options):
        cause = "in the container's own layer, which is erased with the container"
        return cause, "Mount a volume, as with 'docker run -v nextwar:/data'"
    if "kubernetes.io~empty-dir" in mount.origin:
        return "in an emptyDir, which is erased with the pod", "Mount a persistent volume"
    return None
