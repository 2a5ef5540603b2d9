"""A match for two people and some bots, on loopback: game_server.py SAVE_FILE [VARIANT [PORT]].

Each message is a line. A client sends its name, which is taken on trust, and then moves as text.
It gets JSON: all that it may know after every move, or why its own was refused.
"""

import asyncio
import json
import sys
from random import Random

from tarot import MissingFileError, TarotError, bots, matches, variants

PEOPLE = ("Ana", "Bea")


class Table:
    def __init__(self, path: str, variant: str) -> None:
        try:
            self.match = matches.read(path)
        except MissingFileError:
            rules = variants.get(variant)
            others = [f"Bot {seat}" for seat in range(len(PEOPLE), rules.players)]
            self.match = matches.Match.start(rules, [*PEOPLE, *others], deals=2)
        self.path = path
        self.bot = bots.get(bots.names(self.match.rules)[1])
        self.clients: dict[asyncio.StreamWriter, str] = {}
        self.reach(self.match)

    def reach(self, match: matches.Match[object]) -> None:
        """Let the bots answer, then save before anyone is told."""
        while match.turn is not None and match.turn not in PEOPLE:
            match = match.play(self.bot(match.view(match.turn), Random()))
        matches.write(self.path, match)
        self.match = match
        for client, name in self.clients.items():
            send(client, match.view_data(name))

    async def serve(self, reader: asyncio.StreamReader, client: asyncio.StreamWriter) -> None:
        try:
            async for line in reader:
                self.receive(client, line.decode(errors="replace").strip())
                await client.drain()
        except ConnectionError:
            pass
        finally:
            self.clients.pop(client, None)
            client.close()

    def receive(self, client: asyncio.StreamWriter, text: str) -> None:
        if client in self.clients:
            try:
                move = self.match.rules.parse_move(text)
                self.reach(self.match.play(move, by=self.clients[client]))
            except TarotError as error:
                send(client, {"refused": str(error)})
        elif text in PEOPLE:
            self.clients[client] = text
            send(client, self.match.view_data(text))
        else:
            send(client, {"refused": f"first say who you are: {' or '.join(PEOPLE)}"})


def send(client: asyncio.StreamWriter, message: object) -> None:
    client.write(json.dumps(message).encode() + b"\n")


async def main(path: str, variant: str = "french-4", port: str = "0") -> None:
    server = await asyncio.start_server(Table(path, variant).serve, "127.0.0.1", int(port))
    print("Port", server.sockets[0].getsockname()[1], flush=True)
    await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
