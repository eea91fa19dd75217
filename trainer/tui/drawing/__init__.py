"""Cards, chips and the table, drawn in terminal cells. No Textual here."""
