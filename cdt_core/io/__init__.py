"""Bytes to drawings: images, PDFs, stroke files and manifests."""
