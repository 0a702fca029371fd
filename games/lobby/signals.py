from common.live.pubsub import Topic

# Its keys are the ids of the users whose notices have changed.
notices_topic = Topic("lobby")
