"""Looking names up among entities, any number to one entity. Suggestions and relations are built on it."""
