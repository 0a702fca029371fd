"""A page's socket, with a tap on it that can keep messages back as a slow network would."""

import json


class Wire:
    """Must be attached before the page opens the table."""

    def __init__(self, page):
        self.moves = []
        self.delaying = False
        self.losing_answers = False
        self._delayed = []
        page.route_web_socket("**/ws/tables/**", self._connect)

    def _connect(self, route):
        self.losing_answers = False
        self._server = route.connect_to_server()
        route.on_message(self._from_page)
        self._server.on_message(lambda text: self.losing_answers or route.send(text))

    def _from_page(self, text):
        message = json.loads(text)
        if message["type"] == "move":
            self.moves.append(message)
            if self.delaying:
                self._delayed.append(text)
                return
        self._server.send(text)

    def deliver(self):
        self.delaying = False
        while self._delayed:
            self._server.send(self._delayed.pop(0))

    def types(self):
        return [message["move"]["type"] for message in self.moves]
