"""Measuring the verbs on labelled data: readers, metrics and reports."""
