"""Networks that give a score directly: ours, its twin that cheats, and a user's own."""
