"""Codes and values as sentences. Nothing outside this package words a result, and nothing branches on its words."""
