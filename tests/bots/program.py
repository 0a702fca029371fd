"""A `run:` program for tests: `program.py FOLDER BEHAVIOUR`. It misbehaves from seq 5 on."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

folder, behaviour = Path(sys.argv[1]), sys.argv[2]
(folder / f"{os.getpid()}.pid").touch()
print("my last words", file=sys.stderr, flush=True)

for line in sys.stdin:
    state = json.loads(line)
    answer = json.dumps(state["legal"][0] if state["legal"] else None)
    match behaviour if state["seq"] >= 5 else "good":
        case "illegal":
            answer = json.dumps({"seat": state["seat"], "type": "play", "card": 99})
        case "other seat":
            answer = json.dumps({"seat": state["seat"] + 1, "type": "play", "card": 2})
        case "nonsense":
            answer = "hello"
        case "null":
            answer = "null"
        case "exit":
            sys.exit(3)
        case "silent":
            child = subprocess.Popen(["sleep", "60"])
            (folder / f"{child.pid}.pid").touch()
            (folder / "silent").touch()
            time.sleep(60)
        case "chatty":
            print("chatter " * 10_000, file=sys.stderr)
    print(answer, flush=True)
