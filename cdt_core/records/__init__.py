"""What goes into a chart or onto paper: the PDF, FHIR and the blank form."""
