"""Working out what a key would do to a campaign, before any of it is done."""
