"""What a reviewer does with a log. Nothing here needs a model or Qt."""
