#!/usr/bin/env python3
"""Serves one camera to a Lightloop controller, as an agent. Needs paho-mqtt 1.6 or 2.

    lightloop credentials add agent camera-pc --out camera-pc.json
    python3 serve_camera.py camera-pc camera-pc.json

In the bench file:  camera: {driver: python-camera, agent: camera-pc, height: 480, width: 640}
Replace the class Camera with your own. docs/remote-devices.md defines the messages.
"""
import json
import queue
import socket
import ssl
import struct
import sys
import time

import paho.mqtt.client as mqtt

PART_BYTES = 256 * 1024
SILENCE_SECONDS = 5


class Camera:
    """A simulated camera: every pixel counts the microseconds of its exposure."""

    IDENTITY = {"model": "Python example camera", "serial": "1", "simulated": True}
    CALLS = ("size", "setExposure", "arm", "readFrames")

    def __init__(self, height=480, width=640):
        self.shape = {"height": int(height), "width": int(width)}
        self.seconds, self.armed = 0.001, 0

    def size(self):
        return self.shape, b""

    def setExposure(self, seconds):
        self.seconds = seconds

    def arm(self, measurement, frames):
        self.armed = frames

    def readFrames(self, measurement):
        count, self.armed = self.armed, 0
        pixel = struct.pack("<H", min(round(self.seconds * 1e6), 65535))
        pixels = pixel * (count * self.shape["height"] * self.shape["width"])
        return {**self.shape, "bits": 16, "count": count}, pixels

    def close(self):
        """Leave the hardware safe here."""


class Agent:
    def __init__(self, name, login):
        self.name, self.work = name, queue.Queue()
        self.session, self.seen, self.heard = None, set(), 0
        self.last_id, self.running, self.last_reply, self.camera = 0, None, None, None
        version = [mqtt.CallbackAPIVersion.VERSION2] if hasattr(mqtt, "CallbackAPIVersion") else []
        self.client = mqtt.Client(*version, client_id=f"agent-{name}", protocol=mqtt.MQTTv5)
        if login.get("username"):
            self.client.username_pw_set(login["username"], login["password"])
        if login.get("tls"):
            self.client.tls_set_context(ssl.create_default_context(cadata=login.get("ca")))
        self.client.will_set(f"lightloop/agent/{name}/state", '{"online":false}', 1, retain=True)
        self.client.on_connect, self.client.on_message = self.on_connect, self.on_message
        self.client.connect(login["host"], login["port"], keepalive=10)

    def on_connect(self, client, _data, _flags, reason, _properties):
        print("Broker:", reason, flush=True)
        client.socket().setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        client.subscribe(f"lightloop/to-agent/{self.name}/device")
        client.publish(f"lightloop/agent/{self.name}/state", '{"online":true}', 1, retain=True)

    def send(self, to, kind, data=b"", **fields):
        header = {"v": 1, "type": kind, **{key: to[key] for key in ("session", "id", "attempt")}}
        line = json.dumps({**header, **fields}).encode()
        self.client.publish(f"lightloop/agent/{self.name}/device", line + b"\n" + data)

    def on_message(self, _client, _data, message):
        """Runs on the network thread, which must stay free to answer pings."""
        packet = json.loads(message.payload.partition(b"\n")[0])
        if packet["v"] != 1:
            return self.send(packet, "gone", error="this agent speaks version 1 of the protocol")
        if packet.get("call") == "open" and packet["session"] not in self.seen:
            self.seen.add(packet["session"])
            self.session, self.last_id = packet["session"], 0
        if packet["session"] != self.session:
            if packet["type"] != "gone":
                self.send(packet, "gone", error="the agent has closed the device")
            return
        self.heard = time.monotonic()
        if packet["type"] == "gone":
            self.session = None
        elif packet["type"] == "ping":
            self.send(packet, "pong", running=self.running == (self.session, packet["id"]))
        elif packet["type"] == "request" and packet["id"] >= self.last_id:
            self.last_id, self.running = packet["id"], (self.session, packet["id"])
            self.work.put(packet)

    def carry_out(self, call, args):
        if call in ("open", "close"):
            self.close_camera()
        if call == "open":
            self.camera = Camera(**args[0]["settings"])
            origin = {"bundle": "serve_camera.py", "version": "1"}
            return {"identity": Camera.IDENTITY, "capabilities": ["Camera"], **origin}, b""
        if call in Camera.CALLS:
            return getattr(self.camera, call)(*args)
        if call not in ("close", "confirm"):
            raise ValueError(f"there is no call {call}")

    def answer(self, request):
        key = (request["session"], request["id"])
        if not self.last_reply or self.last_reply[0] != key:  # A repeat gets the same reply.
            try:
                result, data = self.carry_out(request["call"], request["args"]) or (None, b"")
                self.last_reply = key, {"result": result}, data
            except Exception as error:
                wrong_settings = request["call"] == "open" and type(error) in (TypeError, ValueError)
                self.last_reply = key, {"error": str(error), "bad_input": wrong_settings}, b""
        _, fields, data = self.last_reply
        starts = range(0, max(len(data), 1), PART_BYTES)
        for part, start in enumerate(starts):
            piece = data[start : start + PART_BYTES]
            self.send(request, "reply", piece, part=part, parts=len(starts), **fields)
        if self.running == key:
            self.running = None

    def close_camera(self):
        camera, self.camera = self.camera, None
        if camera:
            camera.close()

    def serve(self):
        self.client.loop_start()
        try:
            while True:
                try:
                    self.answer(self.work.get(timeout=0.25))
                except queue.Empty:
                    if self.session is None or time.monotonic() - self.heard > SILENCE_SECONDS:
                        self.session = None
                        self.close_camera()
        finally:
            self.close_camera()


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    with open(sys.argv[2], encoding="utf-8-sig") as file:
        credentials = json.load(file)
    Agent(sys.argv[1], credentials).serve()
