"""The five stage networks of Mayne et al. and their fusions."""
