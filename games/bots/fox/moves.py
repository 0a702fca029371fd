"""What all FOX! bots share: the moves that name cards by their slots, and the last turn."""

from games.bots.bot import Move, State
from games.engine.fox.rounds import CALL_FAILED, CALL_HELD

Slot = tuple[int, int]  # seat, slot

# With no later turn to wait for, a call gains 5 or loses 15, and so pays at this chance.
BREAK_EVEN_CHANCE = CALL_FAILED / (CALL_FAILED - CALL_HELD)


def expected_bonus(holds: float) -> float:
    """Return what a call adds to the score on average, if it holds with this chance."""
    return holds * CALL_HELD + (1 - holds) * CALL_FAILED


def may_be_last_turn(state: State) -> bool:
    """Whether quiet turns can end the round before the seat's next turn."""
    view = state["view"]
    return "quiet_turns_left" in view and view["quiet_turns_left"] <= len(view["hands"])


def may_throw(state: State) -> bool:
    return state["seat"] in state["view"]["throwers"] and not state["view"]["sour"]


def throw_move(state: State, owner: int, slot: int) -> Move:
    target = state["view"]["target"]
    return {"seat": state["seat"], "type": "throw", "owner": owner, "slot": slot, "target": target}


def swapped_slots(swap: Move) -> tuple[Slot, Slot]:
    return (swap["owner"], swap["slot"]), (swap["other_owner"], swap["other_slot"])
