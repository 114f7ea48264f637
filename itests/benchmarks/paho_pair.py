#!/usr/bin/env python3
"""The peer of the remote benchmark: a paho-mqtt request-and-reply pair for packed frames.

    paho_pair.py serve PORT
    paho_pair.py ask PORT FRAMES FRAMES_IN_A_MESSAGE SECONDS    prints frames a second

Both ends use MQTT 5, QoS 0 and TCP_NODELAY, and run paho's loop on their only thread, which is
its fastest form. A request is FRAMES frames, in one message or several sent back to back, and is
answered once. The device does nothing, and the frames are neither unpacked nor checked.
"""
import os
import socket
import struct
import sys
import time

import paho.mqtt.client as mqtt

FRAME_BYTES = 400 * 400 // 8
HEADER = struct.Struct("<Q?")  # The request's number, and whether this is its last message.
WARM_UP_SECONDS = 0.3


def connect(port, topic, on_message):
    version = [mqtt.CallbackAPIVersion.VERSION2] if hasattr(mqtt, "CallbackAPIVersion") else []
    client = mqtt.Client(*version, protocol=mqtt.MQTTv5)
    subscribed = []
    client.on_message = on_message
    client.on_subscribe = lambda *_: subscribed.append(True)
    client.connect("127.0.0.1", port)
    client.socket().setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    client.subscribe(topic)
    while not subscribed:
        client.loop()
    return client


def serve(port):
    def play(client, _, message):
        if HEADER.unpack_from(message.payload)[1]:
            client.publish("peer/reply", message.payload[: HEADER.size])

    client = connect(port, "peer/request", play)
    print("ready", flush=True)
    client.loop_forever()


def ask(port, frames, frames_in_a_message, seconds):
    answered = [0]

    def on_reply(_client, _, message):
        answered[0] = HEADER.unpack(message.payload)[0]

    client = connect(port, "peer/reply", on_reply)
    starts = range(0, frames, frames_in_a_message)
    pieces = [os.urandom(FRAME_BYTES * min(frames_in_a_message, frames - at)) for at in starts]

    def rate(duration):
        first, start = answered[0], time.perf_counter()
        while time.perf_counter() - start < duration:
            number = answered[0] + 1
            for piece in pieces:
                client.publish("peer/request", HEADER.pack(number, piece is pieces[-1]) + piece)
            while answered[0] != number:
                client.loop()
        return (answered[0] - first) * frames / (time.perf_counter() - start)

    rate(WARM_UP_SECONDS)
    print(rate(seconds))


if __name__ == "__main__":
    if sys.argv[1] == "serve":
        serve(int(sys.argv[2]))
    else:
        ask(*map(int, sys.argv[2:5]), float(sys.argv[5]))
