"""What is wrong with a server just now, for its terminal and the operator's page."""

import logging

logger = logging.getLogger("dustup")


class Warnings:
    def __init__(self) -> None:
        self._by_topic: dict[str, str] = {}

    def report(self, topic: str, text: str) -> bool:
        """An empty text withdraws the warning. Gives whether this is news."""
        if not text:
            self._by_topic.pop(topic, None)
            return False
        new = self._by_topic.get(topic) != text
        self._by_topic[topic] = text
        if new:
            logger.warning("%s", text)
        return new

    def about(self, topic: str) -> str:
        return self._by_topic.get(topic, "")

    def current(self) -> list[str]:
        return list(self._by_topic.values())
