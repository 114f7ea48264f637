#!/usr/bin/env python3
"""Starts a run on a Lightloop controller and follows it. Needs paho-mqtt 1.6 or 2.

    lightloop serve &
    python3 drive_run.py examples/mnist-bat.yaml [KEY=VALUE]...

Prints the run's result as JSON. docs/mqtt.md defines the messages.
"""
import hmac
import json
import os
import pathlib
import queue
import ssl
import sys
import time
import uuid

import paho.mqtt.client as mqtt
from paho.mqtt.packettypes import PacketTypes
from paho.mqtt.properties import Properties

home = pathlib.Path(os.environ.get("LIGHTLOOP_HOME") or pathlib.Path.home() / ".lightloop")
if len(sys.argv) < 2 or not (home / "connection.json").exists():
    sys.exit(__doc__)
login = json.loads((home / "connection.json").read_text())
inbox = queue.Queue()

version = [mqtt.CallbackAPIVersion.VERSION2] if hasattr(mqtt, "CallbackAPIVersion") else []
client = mqtt.Client(*version, protocol=mqtt.MQTTv5)
client.on_message = lambda _client, _data, message: inbox.put((message.topic, message.payload))
client.on_disconnect = lambda *_: inbox.put(("lightloop/controller/state", '{"online":false}'))
if login["username"]:
    client.username_pw_set(login["username"], login["password"])
if login["tls"]:
    client.tls_set_context(ssl.create_default_context(cadata=login.get("ca")))
client.connect(login["host"], login["port"])
client.subscribe("lightloop/controller/state", qos=1)
client.loop_start()


def receive():
    topic, payload = inbox.get()
    content = json.loads(payload)
    if topic == "lightloop/controller/state" and not content["online"]:
        sys.exit("Lost the controller.")
    return topic, content


def call(command, **fields):
    topic, payload = f"lightloop/command/{command}", json.dumps(fields)
    reply_topic = f"lightloop/reply/{uuid.uuid4().hex}"
    request_id = f"{time.time_ns() // 10**6}-{uuid.uuid4().hex}"
    if "signing_key" in login:  # Only with an outside broker.
        signed = "\n".join([topic, reply_topic, request_id, payload]).encode()
        request_id += "." + hmac.new(login["signing_key"].encode(), signed, "sha256").hexdigest()
    properties = Properties(PacketTypes.PUBLISH)
    properties.ResponseTopic, properties.CorrelationData = reply_topic, request_id.encode()
    client.subscribe(reply_topic, qos=1)
    client.publish(topic, payload, qos=1, properties=properties)
    reply = next(content for source, content in iter(receive, None) if source == reply_topic)
    if not reply["ok"]:
        print(reply["error"], file=sys.stderr)
        sys.exit(2 if reply["bad_input"] else 1)
    return reply["result"]


run = call("run/start", experiment=sys.argv[1], set=sys.argv[2:], cwd=os.getcwd())
print(f"Run {run['id']} takes {run['exposures']} exposures", file=sys.stderr)
client.subscribe(f"lightloop/run/{run['id']}/#", qos=1)
for topic, content in iter(receive, None):
    if topic.endswith("/progress"):
        print("{phase}: {done} of {total}".format(**content), file=sys.stderr)
    elif content.get("status") == "completed":
        print(json.dumps(content["result"], indent=2))
        break
    elif content.get("status") in ("failed", "cancelled"):
        sys.exit(f"The run is {content['status']}. {content.get('reason', '')}")
client.disconnect()
