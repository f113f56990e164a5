"""Builds the website from the notebooks and docs."""
