"""A page's socket, with a tap on it that can keep messages back as a slow network would."""

import json


class Wire:
    """Must be attached before the page opens the table."""

    def __init__(self, page):
        self.moves = []
        self.delaying = False
        self.losing_answers = False
        self.no_throws = []
        self._delayed = []
        self._cuts_after_move = self._is_cut = False
        page.route_web_socket("**/ws/tables/**", self._connect)

    def _connect(self, route):
        if self._is_cut:
            route.close()
            return
        self.losing_answers, self._page = False, route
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
        if message["type"] == "no_throw":
            self.no_throws.append(message["target"])
        if message["type"] == "move" and self._cuts_after_move:
            self.losing_answers = self._is_cut = True
        self._server.send(text)
        if self._is_cut and self._cuts_after_move:
            self._cuts_after_move = False
            self._page.close()

    def cut_after_next_move(self):
        """Close the page's socket as soon as its next move is through, and let no new one open."""
        self._cuts_after_move = True

    def mend(self):
        self._is_cut = False

    def deliver(self):
        self.delaying = False
        while self._delayed:
            self._server.send(self._delayed.pop(0))

    def types(self):
        return [message["move"]["type"] for message in self.moves]
