"""The default method of `suggest`: a pool of candidates, a cheap ranking, then a second pass over the leaders."""
