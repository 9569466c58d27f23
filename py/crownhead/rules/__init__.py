"""Boards, moves and games, in the players' notation."""
