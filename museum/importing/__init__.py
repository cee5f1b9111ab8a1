"""Bringing paintings in. Every source is read into records, which one pipeline writes."""
