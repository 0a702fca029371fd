"""Reading and building the FOX! moves that name cards by their slots."""

from games.bots.bot import Move, State

Slot = tuple[int, int]  # seat, slot


def may_throw(state: State) -> bool:
    return state["seat"] in state["view"]["throwers"] and not state["view"]["sour"]


def throw_move(state: State, owner: int, slot: int) -> Move:
    target = state["view"]["target"]
    return {"seat": state["seat"], "type": "throw", "owner": owner, "slot": slot, "target": target}


def swapped_slots(swap: Move) -> tuple[Slot, Slot]:
    return (swap["owner"], swap["slot"]), (swap["other_owner"], swap["other_slot"])
