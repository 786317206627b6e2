"""Figures, PDF, FHIR and case files."""
