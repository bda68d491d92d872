"""Whether a plan may run: the checks, the rules, the policy and the outcomes."""
