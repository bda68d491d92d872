"""The shipped parser: a pretrained encoder under a decoder that follows the grammar."""
