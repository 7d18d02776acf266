"""The subscribing half of the NATS client protocol, for one subject. No I/O."""

import json

from app.platform.bus import MAX_PAYLOAD_BYTES

_MAX_LINE_BYTES = 4096
_MAX_SUBSCRIPTIONS = 8
_INFO = {"server_id": "chat-agent", "version": "2.9.0", "proto": 1, "headers": False, "max_payload": MAX_PAYLOAD_BYTES}

GREETING = b"INFO %s\r\n" % json.dumps(_INFO).encode()
PING = b"PING\r\n"


class Conversation:
    def __init__(self, subject: str) -> None:
        self._subject = subject.encode()
        self._unread = b""
        self._payload_left = 0
        self._verbose = False
        self._subscriptions: dict[bytes, int] = {}
        """Messages delivered, by subscription id."""
        self._limits: dict[bytes, int] = {}
        self.broken = False
        """The client is not speaking the protocol; close the socket."""

    def receive(self, data: bytes) -> bytes:
        """What to send back. Commands may be split across frames, or share one."""
        data, at, answers = self._unread + data, 0, []
        while not self.broken:
            skipped = min(self._payload_left, len(data) - at)
            at, self._payload_left = at + skipped, self._payload_left - skipped
            end = data.find(b"\n", at)
            if (len(data) if end < 0 else end) - at > _MAX_LINE_BYTES:
                answers.append(self._fail(b"Maximum Control Line Exceeded"))
            elif end < 0:
                break
            else:
                answers.append(self._command(data[at:end]))
                at = end + 1
        self._unread = b"" if self.broken else data[at:]
        return b"".join(answers)

    def deliver(self, event: bytes) -> bytes:
        frames = []
        for sid in list(self._subscriptions):
            frames.append(b"MSG %s %s %d\r\n%s\r\n" % (self._subject, sid, len(event), event))
            self._subscriptions[sid] += 1
            self._end_if_spent(sid)
        return b"".join(frames)

    def _command(self, line: bytes) -> bytes:
        verb, *words = line.split() or [b"PONG"]
        match verb.upper(), words:
            case b"PING", _:
                return b"PONG\r\n"
            case b"PONG", _:
                return b""
            case b"CONNECT", _:
                self._verbose = b'"verbose":true' in b"".join(words)
            case b"SUB", [subject, sid] | [subject, _, sid]:
                if subject != self._subject:
                    return b"-ERR 'Permissions Violation for Subscription to \"%s\"'\r\n" % subject
                if len(self._subscriptions) >= _MAX_SUBSCRIPTIONS:
                    return b"-ERR 'Maximum Subscriptions Exceeded'\r\n"
                self._subscriptions.setdefault(sid, 0)
            case b"UNSUB", [sid, *limit] if len(limit) <= 1 and all(word.isdigit() for word in limit):
                if sid in self._subscriptions:
                    self._limits[sid] = int(limit[0]) if limit else 0
                    self._end_if_spent(sid)
            case b"PUB" | b"HPUB", [subject, *_, size] if size.isdigit():
                self._payload_left = int(size) + len(b"\r\n")
                return b"-ERR 'Permissions Violation for Publish to \"%s\"'\r\n" % subject
            case _:
                return self._fail(b"Unknown Protocol Operation")
        return b"+OK\r\n" if self._verbose else b""

    def _end_if_spent(self, sid: bytes) -> None:
        if sid in self._limits and self._subscriptions[sid] >= self._limits[sid]:
            del self._subscriptions[sid], self._limits[sid]

    def _fail(self, reason: bytes) -> bytes:
        self.broken = True
        return b"-ERR '%s'\r\n" % reason
