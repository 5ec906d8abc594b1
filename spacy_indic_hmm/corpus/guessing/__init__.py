"""What a table's delimiter, headings and columns are, judged by its first lines."""
