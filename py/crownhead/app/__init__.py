"""What the page does: each screen takes intents, and returns the view to draw."""
