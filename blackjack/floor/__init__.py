"""A dealer's work beside the cards: cash, signals, calls, irregularities and tokes."""
