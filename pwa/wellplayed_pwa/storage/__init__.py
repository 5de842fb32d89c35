"""What the device keeps: games, packs, plans and preferences."""
