"""Point sets that can measure their own distances: one class for each way of doing so."""
