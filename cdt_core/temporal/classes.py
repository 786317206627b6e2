"""The names that the temporal models use. Free of torch, so that the command's help stays quick."""

CLASSES = (
    "bucket", "butterfly", "candle", "clock", "cloud", "envelope", "eye", "fence", "house",
    "ice cream", "ladder", "mushroom", "paper clip", "pizza", "rainbow", "snowflake", "star", "wine bottle",
)  # fmt: skip

FUSIONS = {
    "weighted": "Fixed weights 1 to 5",
    "dense": "Dense layer",
    "lstm": "LSTM",
    "early": "Early fusion",
    "none": "No temporal information",
}
