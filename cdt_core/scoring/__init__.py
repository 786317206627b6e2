"""Reading to Assessment: one module a scheme."""
