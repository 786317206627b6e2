"""What was drawn: strokes or an image, rasterising, stages in time and process measures."""
