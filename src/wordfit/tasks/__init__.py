"""The verbs. `WordFit` ties them together."""
