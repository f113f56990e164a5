"""One checker, and the questions: one module per lesson or homework."""
