"""Finding mercs, paying them and looking after them."""
