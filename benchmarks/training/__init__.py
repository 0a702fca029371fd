"""Learns the weights of FOX!'s `hard` bot by playing it against a varied field."""
