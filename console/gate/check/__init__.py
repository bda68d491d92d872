"""The check of words: does the plan do what was said, all of it, and nothing else?

It works from the reading, and sees no confidence, so it holds for any parser.
"""
