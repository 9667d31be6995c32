"""The instruments. No attribute of theirs names a session, a user or anything that a model made up."""

from opentelemetry.metrics import Histogram, Meter

# The conventions advise these two.
_SECONDS = [0.01 * 2**power for power in range(14)]
_TOKENS = [4**power for power in range(14)]
_LONG_SECONDS = [0.01 * 2**power for power in range(19)]


class Metrics:
    def __init__(self, meter: Meter) -> None:
        def histogram(name: str, unit: str, description: str, buckets: list[float]) -> Histogram:
            return meter.create_histogram(
                name, unit, description, explicit_bucket_boundaries_advisory=buckets
            )

        self.model_seconds = histogram(
            "gen_ai.client.operation.duration", "s", "GenAI operation duration.", _SECONDS
        )
        self.tokens = histogram(
            "gen_ai.client.token.usage", "{token}", "Number of input and output tokens used.", _TOKENS
        )
        self.tool_seconds = histogram("gen_ai.execute_tool.duration", "s", "Time in a tool call.", _SECONDS)
        self.turn_seconds = histogram(
            "forge.turn.duration", "s", "From a turn's start to its end, in any process.", _LONG_SECONDS
        )
        self.queued_seconds = histogram(
            "forge.turn.queue.duration", "s", "How long a turn waited for a worker.", _LONG_SECONDS
        )
        self.ended = meter.create_counter("forge.turn.ended", "{turn}", "Turns that have ended.")
        self.resumed = meter.create_counter("forge.turn.resumed", "{turn}", "Interrupted turns taken up.")
        self.running = meter.create_up_down_counter("forge.turn.running", "{turn}", "Turns running here.")
        self.cost = meter.create_counter("forge.cost", "{USD}", "Cost of the replies whose price is known.")
