"""Loading, reading and scoring joined, for one clock or many."""
