"""The ways to call a controller. Each is a function of a command's name and its fields."""

import json
import os
import queue
import subprocess
import urllib.request
import uuid
from pathlib import Path

import paho.mqtt.client as mqtt
from paho.mqtt.packettypes import PacketTypes
from paho.mqtt.properties import Properties

POSITIONAL = "experiment", "folder", "kind", "file", "inputs", "in", "runs"


def lightloop(home, *arguments, **options):
    return subprocess.Popen(["./lightloop", *arguments], env=os.environ | {"LIGHTLOOP_HOME": str(home)}, **options)


def command_line(home):
    def call(command, fields):
        words = command.replace("run/start", "run").replace("run/list", "runs").removeprefix("run/").split("/")
        for key, value in fields.items():
            positional = key in POSITIONAL or (command, key) == ("propagate", "out")
            words += [each if positional else f"--{key}={each}" for each in (value if type(value) is list else [value])]
        process = lightloop(home, *words, "--json", stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        reply = process.communicate()[0]
        assert process.returncode == 0, reply

    return call


def result_of(reply):
    assert reply["ok"], reply["error"]
    return reply["result"]


def over_mqtt(home):
    login = json.loads((home / "connection.json").read_text())
    replies, topic = queue.Queue(), f"lightloop/reply/{uuid.uuid4().hex}"
    client = mqtt.Client(mqtt.CallbackAPIVersion.VERSION2, protocol=mqtt.MQTTv5)
    client.on_message = lambda _client, _data, message: replies.put(json.loads(message.payload))
    client.username_pw_set(login["username"], login["password"])
    client.connect(login["host"], login["port"])
    client.subscribe(topic)
    client.loop_start()

    def call(command, fields):
        properties = Properties(PacketTypes.PUBLISH)
        properties.ResponseTopic, properties.CorrelationData = topic, uuid.uuid4().hex.encode()
        client.publish(f"lightloop/command/{command}", json.dumps(fields), properties=properties)
        return result_of(replies.get())

    return call


def from_java(home):
    java = Path(os.environ["JAVA_HOME"], "bin", "java")
    source = Path(__file__).with_name("relay.java")
    relay = subprocess.Popen(
        [java, "-cp", "features/target/lightloop/lib/*", source, home],
        stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True,
    )

    def call(command, fields):
        print(command, json.dumps(fields), file=relay.stdin, flush=True)
        return json.loads(relay.stdout.readline())

    return call


def console(home):
    page = json.loads(lightloop(home, "console", "--json", stdout=subprocess.PIPE).communicate()[0])
    origin = page["url"].split("/#")[0]
    headers = {"Authorization": f"Bearer {page['token']}", "Origin": origin, "Content-Type": "application/json"}

    def call(command, fields):
        request = urllib.request.Request(f"{origin}/api/command/{command}", json.dumps(fields).encode(), headers)
        return result_of(json.load(urllib.request.urlopen(request)))

    return call
