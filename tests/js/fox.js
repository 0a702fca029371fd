/** Builds views and events of FOX!, in the shapes of docs/protocol.md. */

/** Returns a view of two seats on seat 0's turn, with a 7 as the round's first target. */
export function foxView(changes = {}) {
  return {
    phase: "turn",
    turn: 0,
    round: 1,
    hands: [
      ["?", "?", "?", "?"],
      ["?", "?", "?", "?"],
    ],
    drawn: null,
    stock: 40,
    discard_top: 7,
    discards: 1,
    sour: false,
    target: 1,
    throwers: [0, 1],
    ...changes,
  };
}

export const slot = (seat, number) => ({ at: "slot", seat, slot: number });
export const event = (kind, from, to) => ({ kind, from, to });
