"""The catalogue of dealers' mistakes: in settling, in counting and in drawing.

Each has a stable name and a sentence. The most specific comes first, which settles ties.
"""

from blackjack.mistakes.counting import COUNTING_MISTAKES
from blackjack.mistakes.drawing import DRAWING_MISTAKES
from blackjack.mistakes.settling import SETTLING_MISTAKES

EXPLANATIONS = {
    **{mistake.name: mistake.explanation for mistake in SETTLING_MISTAKES},
    **{mistake.name: mistake.explanation for mistake in COUNTING_MISTAKES},
    **{mistake.name: mistake.explanation for mistake in DRAWING_MISTAKES},
}
