"""The tuned constants of FOX!'s `hard` bot. They are in points, unless a comment says otherwise."""

# The value of a hand. Most of these are scaled by how much of the round is likely to be left.
IMPROVABLE_SHARE = 0.45  # the share of a card's points above LOW_CARD that later turns take off
LOW_CARD = 3
UNSEEN_CARD_COST = 2.5  # of holding a card that one has not seen
ANY_CARD_COST = 0.3  # of holding a card at all
PEEK_OTHER_VALUE = 1.0  # of seeing another seat's card
HALF_VALUE_TURNS = 1.5  # with this many turns left, the scaled constants count half
THROW_CHANCE = 0.6  # the chance of getting a planned throw in
SOURING_COST = 1.5  # of souring the pile for a careless seat, which then has little to do but call

# The other seats
RIVAL_CALL_SUM = 7  # the sum at which a careful seat calls
CARELESS_CALL_CHANCE = 0.21  # the chance that a careless seat calls, at each turn
RIVAL_SHED_SHARE = 0.17  # the share of its sum that a careful seat sheds in a lap

# Calling
WAITING_VALUE = 2.0  # of keeping the right to call later, and of the throws of another lap
WAITING_DECAY = 0.25  # how much WAITING_VALUE falls with each lap after LONG_ROUND_LAPS
LONG_ROUND_LAPS = 6

# The match
KEEP_SUM_CHANCE = 0.75  # the chance of holding a sum until somebody calls
LATER_HALVING_CHANCE = 0.5  # the chance of halving in a later round, given time to try
ROUND_EDGE = 2.0  # the points that the bot gains on a careful seat in a round
ROUND_DEVIATION = 12  # the standard deviation of that gain
