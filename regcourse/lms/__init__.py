"""Reads what an LMS hands out (submissions, a gradebook export) and writes what it takes back."""
