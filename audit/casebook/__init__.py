"""The casebook: findings, decisions and counts that last from one audit to the next."""
