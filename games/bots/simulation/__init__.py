"""Matches between bots, with no server. The site imports none of this: it can start programs."""
