"""Submissions in, gradebook out. No code of a student is ever run."""
