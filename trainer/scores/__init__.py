"""What the stored answers say about a trainee and about a class. Nothing here is stored."""
