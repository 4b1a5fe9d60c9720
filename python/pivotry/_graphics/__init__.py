"""Makes and edits GraphicsData dictionaries, and turns them into the engine's shapes."""
