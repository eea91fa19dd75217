"""How many questions simulated learners need with the coach, as a share of uniform drilling's.

    python -m tests.benchmarks.coach [--learners N] [--seed N] [--house NAME]

Uniform drilling draws each skill at random; "in turn" goes through them all, over and over. The
learners are in `tests/trainer/session/learners.py`.
"""

import argparse
from statistics import mean

from blackjack.house_file import load_house
from tests.trainer.session.learners import MODELS, coached, in_turn, questions_needed, uniform
from trainer.drills.registry import skills_for

WEAK_SHARES = (0.1, 0.25)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--learners", type=int, default=50, help="for each figure")
    parser.add_argument("--seed", type=int, default=1000, help="the first learner's")
    parser.add_argument("--house", default="h17")
    options = parser.parse_args()
    skills = skills_for(load_house(options.house))
    seeds = range(options.seed, options.seed + options.learners)
    print(f"{len(skills)} skills, {options.learners} learners for each figure")
    print(f"{'learner':<12}{'weak':>6}{'coach':>8}{'uniform':>9}{'share':>7}{'in turn':>9}")
    for name, model in MODELS.items():
        for weak in WEAK_SHARES:
            ours, theirs, turns = (
                mean(questions_needed(model, skills, weak, teacher, seed) for seed in seeds)
                for teacher in (coached, uniform, in_turn)
            )
            print(
                f"{name:<12}{weak:>6.0%}{ours:>8.0f}{theirs:>9.0f}{ours / theirs:>7.2f}{turns / theirs:>9.2f}"
            )


if __name__ == "__main__":
    main()
