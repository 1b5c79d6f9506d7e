"""From coasts, heights and a gazetteer to a hex map."""
