"""MCAP: a topic for each type of record, the verdicts, and the room for a viewer's 3D panel."""

import json
from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

from foxglove_schemas_protobuf.FrameTransform_pb2 import FrameTransform
from foxglove_schemas_protobuf.SceneUpdate_pb2 import SceneUpdate
from mcap.writer import Writer
from mcap_protobuf.schema import build_file_descriptor_set

from console.review.exports.evidence import Evidence
from console.review.exports.json_schemas import schema_of
from console.review.exports.room_scene import ROOM_FRAME, pose, scene
from console.review.replaying import follow
from console.review.verdicts.verdict_file import Verdict
from console.session.events import Stepped
from robot_sim.world.geometry import Point
from robot_sim.world.state import World


def _fields(**properties: object) -> dict[str, object]:
    return {"type": "object", "properties": properties}


_NUMBER, _WHOLE = {"type": "number"}, {"type": "integer"}
_POSE_IN_FRAME = _fields(
    timestamp=_fields(sec=_WHOLE, nsec=_WHOLE),
    frame_id={"type": "string"},
    pose=_fields(
        position=_fields(**dict.fromkeys("xyz", _NUMBER)),
        orientation=_fields(**dict.fromkeys("xyzw", _NUMBER)),
    ),
)


def write_mcap(evidence: Evidence, out: Path) -> None:
    with out.open("wb") as file:
        writer, names = Writer(file), evidence.review.logs.names
        writer.start(library="didyoumean")
        for number, name in enumerate(names):
            _write_log(evidence, number, _Topics(writer, f"/{name}" if len(names) > 1 else ""))
            state = evidence.integrity.logs[number].as_json()
            text = {k: v if isinstance(v, str) else json.dumps(v) for k, v in state.items()}
            writer.add_metadata("chain", text)
        writer.finish()  # type: ignore[no-untyped-call]


class _Topics:
    """Those of one log. `now` is the time of what is sent next, in nanoseconds."""

    def __init__(self, writer: Writer, prefix: str) -> None:
        self._writer, self._prefix, self.now = writer, prefix, 0
        self._channels: dict[str, int] = {}
        self.robot_frame = f"{prefix}/robot".lstrip("/")

    def json(self, topic: str, name: str, schema: Callable[[], object], message: str) -> None:
        if topic not in self._channels:
            known = self._writer.register_schema(name, "jsonschema", json.dumps(schema()).encode())
            self._channels[topic] = self._writer.register_channel(
                self._prefix + topic, "json", known
            )
        self._writer.add_message(self._channels[topic], self.now, message.encode(), self.now)

    def protobuf(self, topic: str, declared: Any, message: bytes) -> None:
        if topic not in self._channels:
            schema = build_file_descriptor_set(declared).SerializeToString()
            known = self._writer.register_schema(declared.DESCRIPTOR.full_name, "protobuf", schema)
            self._channels[topic] = self._writer.register_channel(
                self._prefix + topic, "protobuf", known
            )
        self._writer.add_message(self._channels[topic], self.now, message, self.now)


def _write_log(evidence: Evidence, number: int, topics: _Topics) -> None:
    worlds: dict[str, World] = {}
    for record, event in evidence.records(number):
        try:
            topics.now = (
                max(round(datetime.fromisoformat(record.time).timestamp() * 1000), 0) * 10**6
            )
        except (ValueError, TypeError):  # a damaged time: the record keeps its place in the order
            topics.now += 1
        name = f"didyoumean.{event.type}"
        topics.json(f"/{event.type}", name, partial(schema_of, type(event)), record.body)
        if verdict := evidence.verdict(number, record.seq):
            declared = partial(schema_of, Verdict)
            topics.json("/verdict", "didyoumean.verdict", declared, verdict.model_dump_json())
        if not follow(worlds, record.session, event):
            continue
        _place_robot(topics, worlds[record.session].robot)
        if not isinstance(event, Stepped) or event.changed or event.gone:
            topics.protobuf("/room", SceneUpdate, scene(worlds[record.session], topics.robot_frame))


def _place_robot(topics: _Topics, at: Point) -> None:
    (seconds, nanos), placed = divmod(topics.now, 10**9), pose((*at, 0))
    transform = FrameTransform(
        timestamp={"seconds": seconds, "nanos": nanos},
        parent_frame_id=ROOM_FRAME,
        child_frame_id=topics.robot_frame,
        translation=placed["position"],
        rotation=placed["orientation"],
    )
    topics.protobuf("/tf", FrameTransform, transform.SerializeToString())
    message = {"timestamp": {"sec": seconds, "nsec": nanos}, "frame_id": ROOM_FRAME, "pose": placed}
    topics.json("/robot", "foxglove.PoseInFrame", lambda: _POSE_IN_FRAME, json.dumps(message))
