"""CSV, TSV and xlsx files as rows under headings."""
