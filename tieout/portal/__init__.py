"""The analysts' portal: a server-rendered site and a JSON API over the store."""
