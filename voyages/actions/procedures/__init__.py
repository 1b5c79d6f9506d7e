"""The three ways to explore on land. `voyages.apps` puts them in the registry."""
