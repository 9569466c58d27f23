"""Endgame tables: solving, compressing, checking and probing. docs/tables.md explains them."""
