"""Files in and out: decoding, tables, atomic writes and the cache. Knows nothing of words."""
