"""Jobs of many steps."""
