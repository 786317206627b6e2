"""The public functions. They import torch and the rest on first use, which keeps `import cdt_core` light."""
