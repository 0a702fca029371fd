"""How a tournament's open pages hear that it has changed."""

from common.live.pubsub import Topic

# Publish the ids of the tournaments that have changed.
tournaments_topic = Topic[str]("tournaments")
