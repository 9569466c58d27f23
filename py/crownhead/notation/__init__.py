"""Games and positions as text: PDN, collections of games, links and diagrams."""
