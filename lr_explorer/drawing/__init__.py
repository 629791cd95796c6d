"""What a scene is made of: figures, marks and sheets, as plain data for the player."""
