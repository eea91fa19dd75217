"""Reading logs as people save them: bytes, header, cells, layout."""
