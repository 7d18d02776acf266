"""A tiny stand-in for systemd, for a node's configured commands. It runs `releases/VERSION` in the working folder."""

import contextlib
import os
import subprocess
import sys
import time
from pathlib import Path

import psutil

PID_FILE = Path("pid")


def running(pid_file=PID_FILE):
    with contextlib.suppress(FileNotFoundError, psutil.NoSuchProcess):
        pid, started = pid_file.read_text().split()
        process = psutil.Process(int(pid))
        if abs(process.create_time() - float(started)) < 2 and process.status() != psutil.STATUS_ZOMBIE:
            return process
    return None


def stop(pid_file=PID_FILE):
    if process := running(pid_file):
        process.terminate()
    while running(pid_file):
        time.sleep(0.02)


def start():
    """Returns when the service is ready, and fails if it exits first, as `Type=notify` does."""
    stop()
    with Path("log").open("w") as log:
        service = subprocess.Popen([f"releases/{os.environ['CHAT_AGENT_VERSION']}"], stdout=log, stderr=log)
    PID_FILE.write_text(f"{service.pid} {psutil.Process(service.pid).create_time()}")
    while "is ready at" not in Path("log").read_text():
        if service.poll() is not None:
            sys.exit(Path("log").read_text())
        time.sleep(0.05)


if __name__ == "__main__":
    {"start": start, "stop": stop}[sys.argv[1]]()
