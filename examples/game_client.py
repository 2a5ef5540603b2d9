"""Let a bot play your seat at game_server.py, from the views sent: game_client.py PORT NAME."""

import json
import socket
import sys
from random import Random

from tarot import bots, variants


def main(port: str, name: str) -> None:
    with socket.create_connection(("127.0.0.1", int(port))) as link, link.makefile("rw") as lines:
        print(name, file=lines, flush=True)
        while line := lines.readline():
            message = json.loads(line)
            if "refused" in message:
                sys.exit(message["refused"])
            if message["current"] is None:
                print(*(f"{line['name']} {line['score']:+}" for line in message["standings"]))
                return
            if message["turn"] == name:
                view = variants.view_from_data(message["current"]["view"])
                bot = bots.get(bots.names(view.rules)[1])
                print(bot(view, Random()), file=lines, flush=True)
    sys.exit("The server has gone.")


if __name__ == "__main__":
    main(*sys.argv[1:])
