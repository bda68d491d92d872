"""A parser made of any instruction-tuned language model, prompted and decoded under the grammar."""
