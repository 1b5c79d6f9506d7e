"""Retelling deeds as a story. It is pure, and says nothing that its facts do not."""
