"""A third game, which only the tests know: thieves crack a safe, and hide what they take."""
